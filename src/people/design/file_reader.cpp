#include "people/design/file_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace kibitz::people {

bool FileReader::attempt(const std::function<void()>& work) {
  const std::size_t before = mistakes_.size();
  try {
    work();
  } catch (const InputError& error) {
    mistakes_.emplace_back(error.what());
  }
  return mistakes_.size() == before;
}

void FileReader::note(const std::string& place, std::string_view mistake) {
  mistakes_.push_back(fmt::format("{}: {}", place, mistake));
}

void FileReader::given(const Section& section, std::string_view key, const Use& use) {
  const auto found = section.entries.find(key);
  if (found != section.entries.end()) attempt([&] { use(found->second); });
}

void FileReader::required(const Section& section, std::string_view key, const Use& use) {
  if (!section.has(key)) note(section.place, fmt::format("the key {} is missing here", key));
  given(section, key, use);
}

void FileReader::each(const Section& section, std::string_view key, std::size_t most,
                      const Use& use) {
  given(section, key, [&](const Entry& list) {
    const std::vector<Entry> items = file_.items(list);
    if (items.size() > most) list.refuse(fmt::format("at most {} entries", most));
    for (const Entry& item : items) attempt([&] { use(item); });
  });
}

Section FileReader::top(const Keys& keys) {
  return {file_.entries(file_.root(), keys, "key", &mistakes_), name() + ": line 1"};
}

Section FileReader::section(const Entry& entry, const Keys& keys, std::string_view what) {
  if (!entry.node->is_table()) {
    entry.refuse(fmt::format("a table, with the keys {}", fmt::join(keys, ", ")));
  }
  return {file_.entries(*entry.node->as_table(), keys, what, &mistakes_), entry.place};
}

std::string FileReader::page(const Section& section) const {
  if (!section.has("file")) return section.has("text") ? section.entries.at("text").text() : "";
  const Entry& file = section.entries.at("file");
  if (section.has("text")) throw InputError(file.place + ": give text or file, not both");
  const std::filesystem::path path = folder_ / filled_text(file);
  constexpr std::size_t kMostBytes = std::size_t{1} << 20;
  const std::string text = at_place(file.place, [&] { return read_text_file(path); });
  if (text.size() > kMostBytes || trim(text).empty()) file.refuse("a file with text, up to 1 MiB");
  return std::string(trim(text));
}

std::vector<Settings> FileReader::setups(const Entry& entry, const GameType& game) {
  constexpr std::size_t kMostSetups = 64;
  Keys names;
  for (const OptionSpec& spec : game.info().options) names.push_back(spec.name);
  const Section table = section(entry, names, "option");
  std::vector<Settings> setups(1);
  for (const OptionSpec& spec : game.info().options) {
    std::vector<Settings> longer;
    each(table, spec.name, kMostSetups, [&](const Entry& item) {
      // An inner list is one value: roles = [["medic", "scientist"]].
      Keys parts;
      for (const Entry& part : file_.items(item)) parts.push_back(part.value());
      Setting setting{spec.name, fmt::format("{}", fmt::join(parts, "+"))};
      at_place(item.place, [&] {
        if (spec.kind == OptionSpec::Kind::kFile) {
          const std::filesystem::path path = folder_ / setting.value;
          // Participants are sent the value, so it keeps nothing of the path.
          setting = {spec.name, path.stem().string(), read_text_file(path)};
        }
        setting.value = Options({spec}, {setting}).text(spec.name);
      });
      for (const Settings& setup : setups) longer.emplace_back(setup).push_back(setting);
    });
    if (longer.size() > kMostSetups) {
      entry.refuse(fmt::format("lists that make at most {} combinations", kMostSetups));
    }
    if (!longer.empty()) setups = std::move(longer);
  }
  return setups;
}

void FileReader::finish() {
  if (mistakes_.empty()) return;
  const std::size_t digits = (name() + ": line ").size();
  const auto line = [&](const std::string& mistake) {
    int number = 0;
    std::from_chars(mistake.data() + std::min(digits, mistake.size()),
                    mistake.data() + mistake.size(), number);
    return std::pair(number, std::string_view(mistake));
  };
  std::ranges::sort(mistakes_, {}, line);
  mistakes_.erase(std::ranges::unique(mistakes_).begin(), mistakes_.end());
  if (mistakes_.size() == 1) throw InputError(mistakes_[0]);
  constexpr std::size_t kMostShown = 100;
  const std::size_t count = mistakes_.size();
  mistakes_.resize(std::min(count, kMostShown));
  throw InputError(fmt::format("{} mistakes:\n{}{}", count, fmt::join(mistakes_, "\n"),
                               count > kMostShown ? "\n..." : ""));
}

std::string filled_text(const Entry& entry) {
  std::string text = entry.text();
  if (text.empty()) entry.refuse("text that is not empty");
  return text;
}

std::size_t named_choice(const Entry& entry, const std::vector<std::string>& names) {
  const std::string word = entry.value();
  return at_place(entry.place, [&] { return require_name(entry.key, word, names); });
}

std::uint64_t deal_number(const Entry& entry) {
  return static_cast<std::uint64_t>(entry.integer(0, std::numeric_limits<std::int64_t>::max()));
}

}  // namespace kibitz::people
