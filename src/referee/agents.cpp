#include "referee/agents.hpp"

namespace kibitz {

Entrant resolve_agent(const Rules& rules, std::string_view spec) {
  return make_entrant(rules, spec);
}

}  // namespace kibitz
