#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// What nobody may guess. All of it comes from the system's secure generator.

namespace kibitz::server {

std::uint64_t secret_seed();

// 160 bits. Whoever knows a token is the person that it stands for.
std::string new_token();
bool is_token(std::string_view text);

// 80 bits, for links.
std::string new_id();

}  // namespace kibitz::server
