#pragma once

#include <vector>

#include "cli/parsing/command.hpp"
#include "process/limits.hpp"

namespace kibitz::cli {

// `flags`, then --move-time, --start-time, --memory and, if the sandbox is usual, --no-sandbox.
std::vector<Flag> with_limit_flags(std::vector<Flag> flags, const Limits& usual = {});

// `limits` with whatever those flags change.
Limits read_limits(const Arguments& arguments, Limits limits = {});

}  // namespace kibitz::cli
