#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Numbers and names as reports write them.

namespace kibitz {

// "12,000".
std::string grouped(std::uint64_t number);
// "1 game", "12,000 games".
std::string counted(std::uint64_t number, std::string_view noun);
// "71.2%". Only none is 0% and only all is 100%.
std::string percent(double rate);
// Two places, or fewer for a large number.
std::string decimal(double number);
std::string with_sign(double number, int places);
// "0.031" or "<0.001".
std::string p_value(double p);
// "12 µs", "3.4 ms", "2.1 s", "5 min", "1.5 h".
std::string duration(double seconds);
// "a, b and c", cut short if there are many.
std::string listed(const std::vector<std::string>& items);

// The name without its numbers: "mcts:moves=macro" for "mcts:moves=macro,simulations=100". An
// outside program or a team is a family of its own.
std::string agent_family(const std::string& name);

// Characters, not bytes.
std::size_t text_width(std::string_view text);
// With an ellipsis in the middle if it has over `width` characters.
std::string shortened(std::string_view text, std::size_t width);
// Safe as part of a file's name, and never empty.
std::string file_stem(std::string_view name);

}  // namespace kibitz
