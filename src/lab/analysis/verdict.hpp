#pragma once

#include <string>

#include "lab/analysis/standings.hpp"

namespace kibitz::lab {

// Who is strongest and how sure that is, or the verdict of the sequential test.
std::string answer(const Standings& standings, const Results& results);

}  // namespace kibitz::lab
