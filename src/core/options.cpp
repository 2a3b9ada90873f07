#include "core/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace kibitz {
namespace {

using Kind = OptionSpec::Kind;

[[noreturn]] void refuse_value(const OptionSpec& spec, std::string_view value,
                               const std::string& hint = "") {
  throw InputError(fmt::format("{} cannot be {}: it takes {}{}", spec.name, in_quotes(value),
                               spec.accepted(), hint));
}

std::string canonical_number(const OptionSpec& spec, std::string_view value) {
  const std::optional<double> number = parse_number(value);
  if (!number || *number < spec.range.min || *number > spec.range.max) refuse_value(spec, value);
  if (spec.kind == Kind::kReal) return fmt::format("{}", *number);
  const auto whole = static_cast<std::int64_t>(*number);
  if (static_cast<double>(whole) != *number) refuse_value(spec, value);
  return std::to_string(whole);
}

std::string canonical_flag(const OptionSpec& spec, std::string_view value) {
  const std::string word = normal_name(value);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return "true";
  if (word == "false" || word == "no" || word == "off" || word == "0") return "false";
  refuse_value(spec, value);
}

std::string canonical_choice(const OptionSpec& spec, std::string_view value) {
  if (const auto found = find_name(value, spec.choices)) return spec.choices[*found];
  refuse_value(spec, value, did_you_mean(value, spec.choices));
}

std::string canonical_list(const OptionSpec& spec, std::string_view value) {
  if (const auto found = find_name(value, spec.words)) return spec.words[*found];
  std::vector<std::string> items;
  for (const std::string& part : split(value, '+')) {
    std::string item = canonical_choice(spec, part);
    if (std::ranges::count(items, item) > 0) {
      throw InputError(fmt::format("{} names {} twice; each may appear once", spec.name, item));
    }
    items.push_back(std::move(item));
  }
  return fmt::format("{}", fmt::join(items, "+"));
}

std::string canonical(const OptionSpec& spec, std::string_view value) {
  switch (spec.kind) {
    case Kind::kInteger:
    case Kind::kReal: return canonical_number(spec, value);
    case Kind::kFlag: return canonical_flag(spec, value);
    case Kind::kChoice: return canonical_choice(spec, value);
    case Kind::kList: return canonical_list(spec, value);
    case Kind::kText:
    case Kind::kFile: break;
  }
  return std::string(trim(value));
}

// Text counts whatever its encoding and line ends; anything else by its bytes.
std::string file_identity(std::string_view bytes) {
  try {
    return digest(decode_text(bytes));
  } catch (const InputError&) {
    return digest(bytes);
  }
}

}  // namespace

OptionSpec OptionSpec::integer(std::string name, std::int64_t fallback, Range range,
                               std::string help) {
  return {std::move(name), Kind::kInteger, std::to_string(fallback), std::move(help), range};
}

OptionSpec OptionSpec::real(std::string name, double fallback, Range range, std::string help) {
  return {std::move(name), Kind::kReal, fmt::format("{}", fallback), std::move(help), range};
}

OptionSpec OptionSpec::flag(std::string name, bool fallback, std::string help) {
  return {std::move(name), Kind::kFlag, fallback ? "true" : "false", std::move(help)};
}

OptionSpec OptionSpec::choice(std::string name, std::string fallback,
                              std::vector<std::string> choices, std::string help) {
  return {std::move(name),   Kind::kChoice, std::move(fallback), std::move(help), {},
          std::move(choices)};
}

OptionSpec OptionSpec::list(std::string name, std::string fallback,
                            std::vector<std::string> choices, std::vector<std::string> words,
                            std::string help) {
  return {std::move(name),    Kind::kList,     std::move(fallback), std::move(help), {},
          std::move(choices), std::move(words)};
}

OptionSpec OptionSpec::text(std::string name, std::string fallback, std::string help) {
  return {std::move(name), Kind::kText, std::move(fallback), std::move(help)};
}

OptionSpec OptionSpec::file(std::string name, std::string help) {
  return {std::move(name), Kind::kFile, "", std::move(help)};
}

OptionSpec OptionSpec::tuned() && {
  tunable = true;
  return std::move(*this);
}

std::string OptionSpec::accepted() const {
  switch (kind) {
    case Kind::kInteger:
      return fmt::format("a whole number from {:.0f} to {:.0f}", range.min, range.max);
    case Kind::kReal: return fmt::format("a number from {} to {}", range.min, range.max);
    case Kind::kFlag: return "true or false";
    case Kind::kChoice: return fmt::format("one of {}", fmt::join(choices, ", "));
    case Kind::kList:
      return fmt::format("{}{}any of {}, joined by +", fmt::join(words, ", "),
                         words.empty() ? "" : ", or ", fmt::join(choices, ", "));
    case Kind::kFile: return "the path of a file";
    case Kind::kText: break;
  }
  return "text";
}

Setting parse_setting(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || trim(text.substr(0, equals)).empty()) {
    throw InputError(fmt::format("{} is not of the form KEY=VALUE", in_quotes(text)));
  }
  return {std::string(trim(text.substr(0, equals))), std::string(trim(text.substr(equals + 1)))};
}

Options::Options(std::vector<OptionSpec> specs, const Settings& given)
    : specs_(std::move(specs)), given_(specs_.size(), false) {
  std::vector<std::string> names;
  for (const OptionSpec& spec : specs_) {
    names.push_back(spec.name);
    settings_.push_back({spec.name, spec.fallback});
  }
  for (const Setting& setting : given) {
    const std::size_t i = require_name("option", setting.key, names);
    if (given_[i]) throw InputError(fmt::format("{} is set twice; give it once", names[i]));
    given_[i] = true;
    Setting& stored = settings_[i];
    stored.value = canonical(specs_[i], setting.value);
    if (specs_[i].kind == Kind::kFile && !stored.value.empty()) {
      stored.contents = setting.contents.empty() ? read_file(stored.value) : setting.contents;
      if (stored.contents.empty())
        throw InputError(printable(stored.value) + ": the file is empty");
    }
  }
}

std::size_t Options::index(std::string_view name) const {
  const auto found = std::ranges::find(specs_, name, &OptionSpec::name);
  if (found == specs_.end()) throw std::logic_error(fmt::format("undeclared option {}", name));
  return static_cast<std::size_t>(found - specs_.begin());
}

bool Options::given(std::string_view name) const { return given_[index(name)]; }

int Options::integer(std::string_view name) const { return static_cast<int>(real(name)); }

double Options::real(std::string_view name) const {
  const std::optional<double> number = parse_number(text(name));
  if (!number) throw std::logic_error(fmt::format("option {} is not a number", name));
  return *number;
}

bool Options::flag(std::string_view name) const { return text(name) == "true"; }

const std::string& Options::text(std::string_view name) const {
  return settings_[index(name)].value;
}

std::vector<std::string> Options::list(std::string_view name) const {
  return split(text(name), '+');
}

const std::string& Options::contents(std::string_view name) const {
  return settings_[index(name)].contents;
}

void Options::set_default(std::string_view name, std::string_view value) {
  const std::size_t i = index(name);
  if (!given_[i]) settings_[i].value = canonical(specs_[i], value);
}

std::string Options::identity() const {
  std::string identity;
  for (const Setting& setting : settings_) {
    identity +=
        fmt::format("{}{}={}", identity.empty() ? "" : ",", setting.key,
                    setting.contents.empty() ? setting.value : file_identity(setting.contents));
  }
  return identity;
}

}  // namespace kibitz
