#pragma once

#include "core/catalog.hpp"
#include "core/extensions/teamwork.hpp"

namespace kibitz::hanabi {

AgentType partner_agent();
Teamwork partner_teamwork();

}  // namespace kibitz::hanabi
