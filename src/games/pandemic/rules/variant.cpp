#include "games/pandemic/rules/variant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "games/pandemic/pandemic.hpp"
#include "games/pandemic/text/map_file.hpp"
#include "games/pandemic/text/position.hpp"

namespace kibitz::pandemic {
namespace {

bool is_paindemic(const Options& options) { return options.text("rules") == "paindemic"; }

template <class Key, std::size_t Size>
std::vector<Key> keys_named(const Table<Key, std::string_view, Size>& names,
                            const std::vector<std::string>& wanted) {
  std::vector<Key> keys;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) keys.push_back(static_cast<Key>(found - names.begin()));
  }
  return keys;
}

Events chosen_events(const Options& options) {
  if (options.text("events") == "all") return Events::below(kEventCount);
  Events events;
  for (const Event event : keys_named(kEventNames, options.list("events"))) events.insert(event);
  return events;
}

std::vector<Role> usual_roles(const Options& options) {
  if (!is_paindemic(options)) return keys_named(kRoleNames, {kRoleNames.begin(), kRoleNames.end()});
  return {Role::kMedic, Role::kQuarantineSpecialist, Role::kResearcher, Role::kScientist};
}

}  // namespace

std::vector<OptionSpec> Pandemic::options() {
  return {
      OptionSpec::choice("rules", "full", {"full", "paindemic"},
                         "paindemic has no events, four roles, no passing, and small piles on top"),
      OptionSpec::integer("players", 2, {2, kMaxPlayers},
                          "Pawns; 5 only under full rules. Follows roles if that is set alone"),
      OptionSpec::integer("epidemics", 4, {1, kMaxEpidemics}, "4 is easy, 5 normal and 6 hard"),
      OptionSpec::list("roles", "random", {kRoleNames.begin(), kRoleNames.end()}, {"random"},
                       "By seat; further seats draw theirs. More roles than seats are drawn from"),
      OptionSpec::list("events", "all", {kEventNames.begin(), kEventNames.end()}, {"all", "none"},
                       "Event cards in the deck; none by default under paindemic"),
      OptionSpec::integer("cubes", 24, {1, kMaxCubesInCity * kMaxCities}, "Cubes of each colour"),
      OptionSpec::text("start", "",
                       "Where pawns and a station begin: Atlanta, else the first city"),
      OptionSpec::file("map", "A JSON map in place of the world"),
      OptionSpec::text("position", "",
                       "A table in mid-game to start from; advise --position reads it from a file"),
  };
}

Map Pandemic::load_map(const Options& options) {
  if (options.text("map").empty()) return Map::world();
  return at_place(printable(options.text("map")),
                  [&] { return Map::from_json(decode_text(options.contents("map"))); });
}

Pandemic::Pandemic(const Options& options) : map_(load_map(options)), variant_(options, map_) {
  if (!options.text("position").empty()) position_ = read_position(*this, options.text("position"));
}

void Pandemic::complete(Options& options) {
  if (!options.text("position").empty()) {
    for (const Setting& implied : position_settings(options.text("position"))) {
      options.set_default(implied.key, implied.value);
      if (options.text(implied.key) == implied.value) continue;
      throw InputError(
          fmt::format("the position has {}={}; leave that option out", implied.key, implied.value));
    }
  }
  if (is_paindemic(options)) options.set_default("events", "none");
  const auto roles = std::ssize(options.list("roles"));
  if (roles > 1 && roles <= kMaxPlayers) options.set_default("players", std::to_string(roles));
  const Map map = load_map(options);
  const std::string& start = options.text("start");
  const City city =
      start.empty() ? map.usual_start() : at_place("start", [&] { return map.city_named(start); });

  // Spelling, layout and the order of the events must not tell two studies apart.
  Settings settings = options.settings();
  const auto setting = [&](std::string_view key) -> Setting& {
    return *std::ranges::find(settings, key, &Setting::key);
  };
  setting("start").value = map.name(city);
  if (!options.text("map").empty()) setting("map").contents = map_file_text(map);
  if (!options.text("position").empty()) {
    (void)Pandemic(options);  // An error must name a line of the text as it was typed.
    setting("position").value = plain_position(options.text("position"));
  }
  std::vector<std::string> events = options.list("events");
  std::ranges::sort(events);
  setting("events").value =
      std::ssize(events) == kEventCount ? "all" : fmt::format("{}", fmt::join(events, "+"));
  options = Options(options.specs(), settings);
}

Variant::Variant(const Options& options, const Map& map)
    : players(options.integer("players")),
      epidemics(options.integer("epidemics")),
      cubes(options.integer("cubes")),
      start(options.text("start").empty() ? map.usual_start()
                                          : map.city_named(options.text("start"))),
      events(chosen_events(options)),
      may_pass(!is_paindemic(options)),
      fixed_roles(keys_named(kRoleNames, options.list("roles"))),
      role_pool(usual_roles(options)),
      cards_dealt(std::max(2, 6 - players)) {
  if (players == kMaxPlayers && is_paindemic(options)) {
    throw InputError("players cannot be 5 under rules=paindemic: use 2 to 4, or rules=full");
  }
  if (std::ssize(fixed_roles) > players) role_pool = std::exchange(fixed_roles, {});
  for (const Role role : fixed_roles) std::erase(role_pool, role);

  const int cards = map.cities().size() + events.size() - players * cards_dealt;
  if (cards < epidemics) {
    throw InputError(fmt::format(
        "the map is too small for {} players and {} epidemics: the deal leaves {} cards, and each "
        "epidemic needs one in its pile; use fewer players or epidemics, or more cities",
        players, epidemics, std::max(cards, 0)));
  }
  const int larger_piles = cards % epidemics;
  for (int pile = epidemics - 1; pile >= 0; --pile) {
    const int rank = is_paindemic(options) ? epidemics - 1 - pile : pile;
    pile_tops[pile] = pile_tops[pile + 1] + cards / epidemics + (rank < larger_piles ? 1 : 0) + 1;
  }
}

}  // namespace kibitz::pandemic
