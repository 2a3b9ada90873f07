#pragma once

#include <memory>

#include "core/learning/self_play.hpp"

namespace kibitz::pandemic {

std::shared_ptr<const Trainer> network_trainer();
SelfPlay network_self_play();

}  // namespace kibitz::pandemic
