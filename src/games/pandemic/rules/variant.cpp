#include "games/pandemic/rules/variant.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>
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

constexpr int kMostInfections = 10;
constexpr int kMostOutbreaks = 99;
// The places on the boxed game's track of infection rates.
constexpr int kUsualTrackLength = 7;

std::string joined(const std::vector<int>& numbers) {
  return numbers.empty() ? "none" : fmt::format("{}", fmt::join(numbers, "+"));
}

std::string usual_infection_rates() {
  std::vector<int> rates(kUsualTrackLength);
  for (int place = 0; place < kUsualTrackLength; ++place) rates[place] = infection_rate(place);
  return joined(rates);
}

// An option such as "2+2+3". Spaces and commas may stand for the plus signs.
std::vector<int> numbers_in(const Options& options, std::string_view name, int least, int most) {
  std::string text = options.text(name);
  std::ranges::replace_if(text, [](char letter) { return letter == ' ' || letter == ','; }, '+');
  std::vector<int> numbers;
  for (const std::string& word : split(text, '+')) {
    if (word.empty()) continue;
    const double number = parse_number(word).value_or(-1);
    if (number < least || number > most || number != std::floor(number)) {
      throw InputError(
          fmt::format("{} cannot be {}: it takes whole numbers from {} to {}, joined by +", name,
                      in_quotes(options.text(name)), least, most));
    }
    numbers.push_back(static_cast<int>(number));
  }
  return numbers;
}

std::vector<int> chosen_rates(const Options& options) {
  std::vector<int> rates = numbers_in(options, "infection_rates", 0, kMostInfections);
  if (rates.empty() || rates.size() > kMaxEpidemics + 1) {
    throw InputError(fmt::format(
        "infection_rates takes 1 to {} numbers: the rate at the start and after each epidemic, as "
        "in {}",
        kMaxEpidemics + 1, usual_infection_rates()));
  }
  return rates;
}

std::vector<int> chosen_start_cubes(const Options& options) {
  if (normal_name(options.text("start_cubes")) == "none") return {};
  std::vector<int> cubes = numbers_in(options, "start_cubes", 0, kMaxCubesInCity);
  std::erase(cubes, 0);
  return cubes;
}

// Nothing for "auto".
std::optional<int> chosen_start_cards(const Options& options) {
  const std::string& text = options.text("start_cards");
  if (normal_name(text) == "auto") return {};
  const double cards = parse_number(text).value_or(-1);
  if (cards < 0 || cards > kMaxHandLimit || cards != std::floor(cards)) {
    throw InputError(
        fmt::format("start_cards cannot be {}: it takes auto, or a whole number from 0 to {}",
                    in_quotes(text), kMaxHandLimit));
  }
  return static_cast<int>(cards);
}

int usual_start_cards(int players) { return std::clamp(6 - players, 2, 4); }

void check_playable(const Variant& variant, const Map& map) {
  int fewest_for_cure = variant.cure_cards;
  for (const Role role : variant.fixed_roles) {
    fewest_for_cure = std::min(fewest_for_cure, cards_for_cure(role, variant.cure_cards));
  }
  if (fewest_for_cure > variant.hand_limit) {
    throw InputError(fmt::format(
        "nobody could hold a cure: it takes {} cards, and a hand holds {}; lower cure_cards or "
        "raise hand_limit",
        variant.cure_cards, variant.hand_limit));
  }
  if (variant.cards_dealt > variant.hand_limit) {
    throw InputError(fmt::format(
        "a hand holds {} cards, so it cannot start with {}; lower start_cards or raise hand_limit",
        variant.hand_limit, variant.cards_dealt));
  }
  for (const Color color : map.colors()) {
    const Cities cities = map.cities_of(color);
    if (cities.size() >= variant.cure_cards) continue;
    throw InputError(fmt::format(
        "the map is too small to cure {}: that takes {} cities of the colour, and it has {} (such "
        "as {}); add cities or lower cure_cards",
        map.name(color), variant.cure_cards, cities.size(), map.name(cities.first())));
  }
  if (std::ssize(variant.start_cubes) >= map.cities().size()) {
    throw InputError(fmt::format(
        "start_cubes infects {} cities, but the map has {} and one must be left for an epidemic",
        variant.start_cubes.size(), map.cities().size()));
  }
}

}  // namespace

std::vector<OptionSpec> Pandemic::options() {
  return {
      OptionSpec::choice("rules", "full", {"full", "paindemic"},
                         "paindemic has no events, four roles, no passing, and small piles on top"),
      OptionSpec::integer("players", 2, {1, kMaxPlayers},
                          "Pawns; 5 only under full rules. Follows roles if that is set alone"),
      OptionSpec::integer("epidemics", 4, {0, kMaxEpidemics}, "4 is easy, 5 normal and 6 hard"),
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
      OptionSpec::integer("actions", kActionsPerTurn, {1, kMaxActions}, "Actions in a turn"),
      OptionSpec::integer("hand_limit", kHandLimit, {1, kMaxHandLimit}, "Cards that a hand holds"),
      OptionSpec::integer("cure_cards", kCardsForCure, {1, kMaxCureCards},
                          "Cards for a cure; the Scientist needs one fewer"),
      OptionSpec::integer("outbreak_limit", kLosingOutbreaks, {1, kMostOutbreaks},
                          "The outbreak that loses the game"),
      OptionSpec::integer("stations", kMaxStations, {1, kMaxCities},
                          "Stations that can stand at once"),
      OptionSpec::text("infection_rates", usual_infection_rates(),
                       "Infections a turn, at the start and after each epidemic; the last stays"),
      OptionSpec::text("start_cubes", "3+3+3+2+2+2+1+1+1",
                       "Cubes on each city that is infected at the start, or none"),
      OptionSpec::text(
          "start_cards", "auto",
          "Cards dealt to each; auto is 4 for one or two players, 3 for three, else 2"),
      OptionSpec::flag("eradication", true, "A cured disease with no cube left never returns"),
  };
}

Map Pandemic::load_map(const Options& options) {
  if (options.text("map").empty()) return Map::world();
  return at_place(printable(options.text("map")),
                  [&] { return Map::from_json(decode_text(options.contents("map"))); });
}

Pandemic::Pandemic(const Options& options) : Pandemic(load_map(options), options) {}

Pandemic::Pandemic(Map map, const Options& options)
    : map_(std::move(map)), variant_(options, map_) {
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
  setting("infection_rates").value = joined(chosen_rates(options));
  setting("start_cubes").value = joined(chosen_start_cubes(options));
  const std::optional<int> cards = chosen_start_cards(options);
  setting("start_cards").value = cards ? std::to_string(*cards) : "auto";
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
      actions(options.integer("actions")),
      hand_limit(options.integer("hand_limit")),
      cure_cards(options.integer("cure_cards")),
      outbreak_limit(options.integer("outbreak_limit")),
      stations(options.integer("stations")),
      eradication(options.flag("eradication")),
      start_cubes(chosen_start_cubes(options)),
      start(options.text("start").empty() ? map.usual_start()
                                          : map.city_named(options.text("start"))),
      events(chosen_events(options)),
      may_pass(!is_paindemic(options)),
      fixed_roles(keys_named(kRoleNames, options.list("roles"))),
      role_pool(usual_roles(options)),
      cards_dealt(
          chosen_start_cards(options).value_or(std::min(usual_start_cards(players), hand_limit))) {
  if (players == kMaxPlayers && is_paindemic(options)) {
    throw InputError("players cannot be 5 under rules=paindemic: use 1 to 4, or rules=full");
  }
  if (std::ssize(fixed_roles) > players) role_pool = std::exchange(fixed_roles, {});
  for (const Role role : fixed_roles) std::erase(role_pool, role);
  const std::vector<int> rates = chosen_rates(options);
  infection_rates.fill(rates.back());
  std::ranges::copy(rates, infection_rates.begin());
  check_playable(*this, map);

  const int cards = map.cities().size() + events.size() - players * cards_dealt;
  if (cards < std::max(epidemics, 1)) {
    throw InputError(fmt::format(
        "the map is too small for {} players and {} epidemics: the deal leaves {} cards, and each "
        "epidemic needs one in its pile; use fewer players, epidemics or start_cards, or more "
        "cities",
        players, epidemics, std::max(cards, 0)));
  }
  if (epidemics == 0) {
    pile_tops[0] = cards;
    return;
  }
  const int larger_piles = cards % epidemics;
  for (int pile = epidemics - 1; pile >= 0; --pile) {
    const int rank = is_paindemic(options) ? epidemics - 1 - pile : pile;
    pile_tops[pile] = pile_tops[pile + 1] + cards / epidemics + (rank < larger_piles ? 1 : 0) + 1;
  }
}

}  // namespace kibitz::pandemic
