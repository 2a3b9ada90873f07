#pragma once

#include <string>
#include <string_view>

namespace kibitz {

// For a syntax error at the start of `rest`: if that is what a word processor, a web page or a
// chat leaves in text, "; " and how to mend it. Otherwise nothing.
std::string slip_hint(std::string_view rest);

}  // namespace kibitz
