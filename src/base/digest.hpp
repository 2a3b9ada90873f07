#pragma once

#include <string>
#include <string_view>

namespace kibitz {

// 16 hexadecimal digits that tell apart contents that differ by accident. Not cryptographic.
std::string digest(std::string_view bytes);

}  // namespace kibitz
