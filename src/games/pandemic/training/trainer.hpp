#pragma once

#include <memory>

#include "core/training.hpp"

namespace kibitz::pandemic {

std::shared_ptr<const Trainer> network_trainer();

}  // namespace kibitz::pandemic
