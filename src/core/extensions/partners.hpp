#pragma once

#include <string>
#include <vector>

namespace kibitz {

// A cooperative game's extension: the strangers that `study --partners` seats beside each agent
// when it is given no list.
struct Partners {
  std::vector<std::string> specs;
};

}  // namespace kibitz
