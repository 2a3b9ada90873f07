#include "base/toml_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/toml_text.hpp"

namespace kibitz {
namespace {

std::string unquoted_hint(const toml::node& node) {
  return node.is_string() ? ", without quotation marks" : "";
}

}  // namespace

void Entry::refuse(std::string_view accepted) const {
  throw InputError(fmt::format("{}: {} takes {}", place, key, accepted));
}

std::string Entry::text() const {
  if (!node->is_string()) refuse("text in quotation marks");
  return std::string(trim(node->as_string()->get()));
}

bool Entry::flag() const {
  if (!node->is_boolean()) refuse("true or false" + unquoted_hint(*node));
  return node->as_boolean()->get();
}

std::int64_t Entry::integer(std::int64_t min, std::int64_t max) const {
  // The library's conversion is undefined for a real number that no integer can hold.
  const bool fits =
      node->is_integer() || (node->is_floating_point() && std::abs(node->value_or(0.0)) < 0x1p63);
  const auto number = fits ? node->value<std::int64_t>() : std::nullopt;
  if (!number || *number < min || *number > max) {
    refuse(fmt::format("a whole number from {} to {}{}", min, max, unquoted_hint(*node)));
  }
  return *number;
}

double Entry::seconds() const {
  constexpr double kShortest = 0.001;
  constexpr double kLongest = 86'400;
  const double number = node->is_number() ? node->value_or(0.0) : 0;
  if (std::isnan(number) || number < kShortest || number > kLongest) {
    refuse(fmt::format("seconds, from {} to {}{}", kShortest, kLongest, unquoted_hint(*node)));
  }
  return number;
}

std::string Entry::value() const {
  if (node->is_boolean()) return flag() ? "true" : "false";
  if (node->is_integer()) return std::to_string(node->as_integer()->get());
  if (node->is_floating_point()) return fmt::format("{}", node->as_floating_point()->get());
  if (!node->is_string()) refuse("a number, text, true or false, or a list of these");
  return text();
}

TomlFile::TomlFile(const std::filesystem::path& path) : name_(printable(path.string())) {
  const std::string text = read_text_file(path);
  root_ = at_place(name_, [&] { return parse_toml(text); });
}

std::string TomlFile::place(const toml::source_region& source) const {
  return fmt::format("{}: line {}", name_, source.begin.line);
}

Entries TomlFile::entries(const toml::table& table, const std::vector<std::string>& known,
                          std::string_view what, std::vector<std::string>* mistakes) const {
  Entries found;
  for (const auto& [key, node] : table) {
    const std::string_view word = key.str();
    const std::string where = place(key.source());
    try {
      const std::string& name =
          known[at_place(where, [&] { return require_name(what, word, known); })];
      if (!found.emplace(name, Entry{name, &node, where}).second) {
        throw InputError(fmt::format("{}: {} is set twice; give it once", where, name));
      }
    } catch (const InputError& error) {
      if (mistakes == nullptr) throw;
      mistakes->emplace_back(error.what());
    }
  }
  return found;
}

std::vector<Entry> TomlFile::items(const Entry& entry) const {
  if (!entry.node->is_array()) return {entry};
  std::vector<Entry> found;
  for (const toml::node& node : *entry.node->as_array()) {
    found.push_back({entry.key, &node, place(node.source())});
  }
  if (found.empty()) entry.refuse("a list that is not empty");
  return found;
}

}  // namespace kibitz
