#include "games/pandemic/text/map_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/words.hpp"
#include "games/pandemic/rules/variant.hpp"

namespace kibitz::pandemic {
namespace {

// Nine cities are infected at the start, and an epidemic needs one more.
constexpr std::size_t kMinCities = 10;
constexpr std::size_t kLongestName = 64;
constexpr std::size_t kMostMistakesShown = 100;

// Cities are numbered here as they are listed.
class MapCheck {
 public:
  MapCheck(std::span<const CityFacts> cities, std::vector<std::string>& mistakes)
      : cities_(cities), mistakes_(mistakes), read_whole_(mistakes.empty()), links_(cities.size()) {
    check_names();
    for (std::size_t city = 0; city < cities_.size(); ++city) check_links(city);
    check_both_ends();
    check_routes();
    check_colors();
  }

 private:
  using Listed = BitSet<std::size_t>;

  std::string checked_name(std::string_view what, const std::string& label) {
    std::string name = normal_name(label);
    if (name.empty() || label.size() > kLongestName || printable(label) != label) {
      mistakes_.push_back(
          fmt::format("{} cannot name a {}: use letters or digits, in at most {} bytes",
                      in_quotes(label), what, kLongestName));
    }
    return name.size() > kLongestName ? shortened(name, kLongestName) : name;
  }

  void check_names() {
    for (const CityFacts& city : cities_) {
      const std::string& name = names_.emplace_back(checked_name("city", city.label));
      if (!numbers_.emplace(name, names_.size() - 1).second) {
        mistakes_.push_back(fmt::format("two cities are called {}; give each its own name", name));
      }
      if (std::ranges::count(kEventNames, name) > 0 || name == "epidemic") {
        mistakes_.push_back(
            fmt::format("a city cannot be called {}, which names another card", name));
      }
    }
  }

  void check_colors() {
    std::map<std::string, std::vector<std::string>> members;
    bool all_colored = true;
    for (std::size_t city = 0; city < cities_.size(); ++city) {
      if (cities_[city].color.empty() && !read_whole_) {
        all_colored = false;
      } else {
        members[checked_name("colour", cities_[city].color)].push_back(names_[city]);
      }
    }
    std::vector<std::string> colors;
    colors.reserve(members.size());
    for (const auto& member : members) colors.push_back(member.first);
    if (colors.size() > kMaxColors) {
      mistakes_.push_back(fmt::format("the map has {} colours ({}); the limit is {}", colors.size(),
                                      fmt::join(colors, ", "), kMaxColors));
    }
    // Whether a colour is large enough depends on the options, so Variant decides that. It is most
    // often misspelt, though, and so belongs in a list of other mistakes.
    if (mistakes_.empty() || !all_colored) return;
    for (const auto& [color, names] : members) {
      if (std::ssize(names) >= kCardsForCure) continue;
      mistakes_.push_back(
          fmt::format("the colour {} has only {}, and a cure usually takes {} cards", color,
                      listed(names), kCardsForCure));
    }
  }

  void check_links(std::size_t city) {
    for (const std::string& link : cities_[city].links) {
      const auto other = numbers_.find(normal_name(link));
      if (other == numbers_.end()) {
        note_unknown_link(city, link);
      } else if (other->second == city) {
        mistakes_.push_back(
            fmt::format("{} connects to itself; list only other cities", names_[city]));
      } else {
        links_[city].insert(other->second);
      }
    }
  }

  // The city that was meant counts as listed, so that one slip makes one mistake.
  void note_unknown_link(std::size_t city, const std::string& link) {
    const std::string hint = did_you_mean(link, names_);
    mistakes_.push_back(fmt::format("{} connects to {}, which is not on the map{}", names_[city],
                                    in_quotes(link), hint));
    for (std::size_t other = 0; other < names_.size() && !hint.empty(); ++other) {
      if (hint.ends_with(fmt::format(" {}?", names_[other]))) links_[city].insert(other);
    }
  }

  void check_both_ends() {
    for (std::size_t city = 0; city < cities_.size(); ++city) {
      for (const std::size_t other : links_[city]) {
        if (links_[other].contains(city) || (!read_whole_ && links_[other].empty())) continue;
        mistakes_.push_back(
            fmt::format("the link from {0} to {1} is one-way; list {0} under {1} too", names_[city],
                        names_[other]));
      }
    }
  }

  // A one-way link has been reported, and counts as a route here.
  [[nodiscard]] Listed reached_from(std::size_t start) const {
    Listed reached = Listed::of(start);
    for (Listed before; before != reached;) {
      before = reached;
      for (std::size_t city = 0; city < cities_.size(); ++city) {
        if (reached.contains(city)) reached |= links_[city];
        if ((links_[city] & reached).any()) reached.insert(city);
      }
    }
    return reached;
  }

  void check_routes() {
    const Listed all = Listed::below(static_cast<int>(cities_.size()));
    Listed largest;
    for (Listed rest = all; rest.any();) {
      const Listed part = reached_from(rest.first());
      if (part.size() > largest.size()) largest = part;
      rest -= part;
    }
    std::vector<std::string> cut_off;
    for (const std::size_t city : all - largest) cut_off.push_back(names_[city]);
    if (cut_off.empty()) return;
    mistakes_.push_back(fmt::format("{} cannot be reached from {}; every city needs a route",
                                    listed(cut_off), names_[largest.first()]));
  }

  std::span<const CityFacts> cities_;
  std::vector<std::string>& mistakes_;
  // Otherwise a missing colour or list of links has been reported already.
  bool read_whole_;
  std::vector<std::string> names_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<Listed> links_;
};

}  // namespace

void require_city_count(std::size_t count) {
  if (count >= kMinCities && count <= kMaxCities) return;
  throw InputError(fmt::format("the map is too {}: it has {} cities and needs {} to {}",
                               count < kMinCities ? "small" : "large", count, kMinCities,
                               kMaxCities));
}

void require_playable(std::span<const CityFacts> cities, std::vector<std::string> mistakes) {
  require_city_count(cities.size());
  const MapCheck check(cities, mistakes);
  if (mistakes.empty()) return;
  if (mistakes.size() == 1) throw InputError(mistakes.front());
  const std::size_t count = mistakes.size();
  if (count > kMostMistakesShown) {
    mistakes.resize(kMostMistakesShown);
    mistakes.push_back(fmt::format("and {} more", count - kMostMistakesShown));
  }
  throw InputError(
      fmt::format("the map has {} mistakes:\n  {}", count, fmt::join(mistakes, "\n  ")));
}

}  // namespace kibitz::pandemic
