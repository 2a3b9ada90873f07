#pragma once

#include <memory>

#include "core/learning/training.hpp"

namespace kibitz::breakthrough {

// Learns the evaluation from nothing, on one thread.
std::shared_ptr<const Trainer> evaluation_trainer();

}  // namespace kibitz::breakthrough
