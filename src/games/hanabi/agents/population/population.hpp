#pragma once

#include <vector>

#include "core/catalog.hpp"
#include "core/extensions/partners.hpp"

// Simple players, for testing how well an agent gets on with strangers.

namespace kibitz::hanabi {

std::vector<AgentType> walton_rivers_agents();
AgentType newcomer_agent();

Partners usual_partners();

}  // namespace kibitz::hanabi
