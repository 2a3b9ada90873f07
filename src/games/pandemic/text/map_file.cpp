#include "games/pandemic/text/map_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/syntax_hints.hpp"
#include "base/text.hpp"
#include "games/pandemic/text/map_check.hpp"
#include "games/pandemic/text/source_literals.hpp"

namespace kibitz::pandemic {
namespace {

constexpr std::string_view kMapShape =
    R"(a map is an object such as {"Paris": {"color": "blue", "connects": ["London", ...]}, ...}, )"
    R"(or a list of such cities, each with a "name". It is JSON, or a dictionary in a Python file)";

// The names that a key goes by, the likeliest first, without case or punctuation.
using KeyNames = std::span<const std::string_view>;
constexpr auto kNameKeys = std::to_array<std::string_view>({"name", "city", "cityname", "label"});
constexpr auto kIdKeys = std::to_array<std::string_view>({"id", "key", "cityid", "index"});
constexpr auto kColorKeys = std::to_array<std::string_view>(
    {"color", "colour", "citycolor", "diseasecolor", "diseasecolour", "defaultcolor", "disease",
     "virus", "region"});
constexpr auto kLinkKeys = std::to_array<std::string_view>({"connects",
                                                            "connections",
                                                            "neighbors",
                                                            "neighbours",
                                                            "adjacent",
                                                            "adjacentcities",
                                                            "adjacents",
                                                            "adjacency",
                                                            "adj",
                                                            "links",
                                                            "connected",
                                                            "connectedcities",
                                                            "connectioncities",
                                                            "connectedto",
                                                            "connectsto",
                                                            "neighborcities",
                                                            "neighbourcities",
                                                            "neighboringcities",
                                                            "neighbouringcities",
                                                            "edges",
                                                            "routes"});
constexpr auto kPopulationKeys = std::to_array<std::string_view>({"pop", "population"});
constexpr auto kLatitudeKeys = std::to_array<std::string_view>({"lat", "latitude"});
constexpr auto kLongitudeKeys =
    std::to_array<std::string_view>({"lon", "lng", "long", "longitude"});
constexpr auto kCitiesKeys =
    std::to_array<std::string_view>({"cities", "citycards", "nodes", "map"});
constexpr auto kFromKeys = std::to_array<std::string_view>({"from", "source", "fromid", "city1"});
constexpr auto kToKeys = std::to_array<std::string_view>({"to", "target", "toid", "city2"});

// Null if it is missing or null.
const Json* map_field(const Json& object, KeyNames names) {
  if (!object.is_object()) return nullptr;
  const Json* found = nullptr;
  auto best = names.end();
  for (const auto& item : object.items()) {
    const auto name = std::find(names.begin(), best, replaced(normal_name(item.key()), "_", ""));
    if (name == best || item.value().is_null()) continue;
    best = name;
    found = &item.value();
  }
  return found;
}

// Cities and colours may be given by number. A name that is cut here is still too long to pass.
std::string name_text(const Json& value, std::string_view what) {
  constexpr std::size_t kMostKept = 256;
  if (value.is_number()) return fmt::format("{}", value.get<double>());
  return std::string(trim(json_string(value, what)).substr(0, kMostKept));
}

bool lists_cities(const Json& value) {
  return value.is_structured() && std::ranges::any_of(value, [&](const Json& city) {
           const Json* const color = map_field(city, kColorKeys);
           return color != nullptr && !color->is_structured();
         });
}

// The cities are the whole of `file`, or stand under one of its keys. Null if it has none.
const Json* cities_in(const Json& file) {
  const Json* const inner = map_field(file, kCitiesKeys);
  if (inner != nullptr && lists_cities(*inner)) return inner;
  if (lists_cities(file)) return &file;
  const bool wrapper = file.is_object() && file.size() == 1 && lists_cities(file.front());
  return wrapper ? &file.front() : nullptr;
}

// Links that stand beside the cities, as pairs.
const Json* shared_links_in(const Json& file) {
  return cities_in(file) == &file ? nullptr : map_field(file, kLinkKeys);
}

// A list of roles or of cards may have colours too, but it has no links.
bool is_map(const Json& file) {
  const Json* const cities = cities_in(file);
  const auto linked = [](const Json& city) { return map_field(city, kLinkKeys) != nullptr; };
  return cities != nullptr &&
         (shared_links_in(file) != nullptr || std::ranges::any_of(*cities, linked));
}

Json map_in_source(std::string_view text) {
  SourceLiterals literals = read_source_literals(text);
  std::erase_if(literals.found, [](const SourceLiteral& each) { return !is_map(each.value); });
  if (literals.found.size() > 1) {
    throw InputError(fmt::format("lines {} and {} each start a map; keep one in a file",
                                 literals.found[0].line, literals.found[1].line));
  }
  if (!literals.found.empty()) return std::move(literals.found.front().value);
  if (literals.problem.empty()) return nullptr;
  throw InputError(fmt::format("{}; {}", literals.problem, kMapShape));
}

std::int64_t read_population(const Json& value) {
  constexpr std::int64_t kMostPeople = 1'000'000'000'000;
  if (value.is_string()) {
    const auto digits = replaced(replaced(value.get<std::string>(), ",", ""), " ", "");
    if (const auto number = parse_number(digits); number && digits.find('.') == std::string::npos) {
      return json_integer(*number, "pop", 0, kMostPeople);
    }
  }
  return json_integer(value, "pop", 0, kMostPeople);
}

double read_degrees(const Json* value, std::string_view key, double limit) {
  if (value == nullptr) throw InputError(fmt::format("{} is missing; give both lat and lon", key));
  const auto typed = value->is_string() ? parse_number(value->get<std::string>()) : std::nullopt;
  const double degrees = typed ? *typed : json_number(*value, key);
  if (degrees < -limit || degrees > limit) {
    throw InputError(fmt::format("{0} must be from -{1} to {1}, not {2}", key, limit, degrees));
  }
  return degrees;
}

class MapReader {
 public:
  explicit MapReader(const Json& file) : shared_links_(shared_links_in(file)) {
    const Json& cities = *cities_in(file);
    require_city_count(cities.size());
    for (const auto& item : cities.items()) read_city(item.key(), item.value(), cities.is_array());
    for (CityFacts& city : facts_) {
      for (std::string& link : city.links) link = label_of(link);
    }
    if (shared_links_ != nullptr) attempt("the links", [&] { read_shared_links(); });
    complete_single_links();
  }

  Map map() && {
    if (!mistakes_.empty()) require_playable(facts_, mistakes_);
    const std::string first = facts_.front().label;
    return {std::move(facts_), first};
  }

 private:
  template <class Work>
  void attempt(const std::string& place, Work work) {
    try {
      work();
    } catch (const InputError& error) {
      mistakes_.push_back(place + ": " + error.what());
    }
  }

  // In a list, `key` is the city's place, counted from 0.
  void read_city(const std::string& key, const Json& city, bool in_list) {
    CityFacts& facts = facts_.emplace_back();
    facts.label = name_text(key, "name");
    attempt((in_list ? "entry " : "city ") + in_quotes(key), [&] {
      const Json* const name = map_field(city, kNameKeys);
      const Json* const id = map_field(city, kIdKeys);
      if (name != nullptr || (in_list && id != nullptr)) {
        facts.label = name_text(name != nullptr ? *name : *id, "name");
      } else if (in_list) {
        throw InputError(R"(the key "name" is missing)");
      }
      if (id != nullptr) other_names_[normal_name(name_text(*id, "id"))] = facts.label;
      if (id == nullptr || !in_list) other_names_.emplace(normal_name(key), facts.label);
    });
    places_.emplace(normal_name(facts.label), facts_.size() - 1);
    const std::string place = "city " + in_quotes(facts.label);
    if (!city.is_object()) return mistakes_.push_back(place + ": it must be an object with keys");
    attempt(place, [&] {
      const Json* const color = map_field(city, kColorKeys);
      if (color != nullptr) facts.color = name_text(*color, "color");
      if (facts.color.empty()) throw InputError(R"(the key "color" is missing or empty)");
    });
    attempt(place, [&] { read_links(city, facts); });
    attempt(place, [&] { read_population_of(city, facts); });
    attempt(place, [&] {
      const Json* const lat = map_field(city, kLatitudeKeys);
      const Json* const lon = map_field(city, kLongitudeKeys);
      if (lat == nullptr && lon == nullptr) return;
      facts.place = {read_degrees(lat, "lat", 90), read_degrees(lon, "lon", 180)};
    });
  }

  // Other keys are ignored, but one that is nearly this would quietly change who starts.
  static void read_population_of(const Json& city, CityFacts& facts) {
    if (const Json* const population = map_field(city, kPopulationKeys)) {
      facts.population = read_population(*population);
      return;
    }
    const std::vector<std::string> wanted(kPopulationKeys.begin(), kPopulationKeys.end());
    for (const auto& item : city.items()) {
      if (item.value().is_null() || !lower_case(item.key()).starts_with("pop")) continue;
      const std::string hint = did_you_mean(item.key(), wanted);
      if (!hint.empty())
        throw InputError(fmt::format("unknown key {}{}", in_quotes(item.key()), hint));
    }
  }

  void read_links(const Json& city, CityFacts& facts) const {
    const Json* const links = map_field(city, kLinkKeys);
    if (links == nullptr) {
      if (shared_links_ != nullptr) return;
      throw InputError(R"(the key "connects" is missing)");
    }
    if (json_array(*links, "connects").size() > kMaxCities) {
      throw InputError(fmt::format("connects lists more than {} cities", kMaxCities));
    }
    for (const Json& link : *links) {
      const Json* const name = map_field(link, kNameKeys);
      facts.links.push_back(name_text(name != nullptr ? *name : link, "each entry of connects"));
    }
  }

  CityFacts* city_called(const std::string& label) {
    const auto found = places_.find(normal_name(label));
    return found == places_.end() ? nullptr : &facts_[found->second];
  }

  // A link may also give a city's id or key.
  std::string label_of(const std::string& link) {
    const auto other = other_names_.find(normal_name(link));
    return other == other_names_.end() || city_called(link) != nullptr ? link : other->second;
  }

  void read_shared_links() {
    constexpr std::size_t kMostLinks = std::size_t{kMaxCities} * kMaxCities;
    if (!shared_links_->is_structured() || shared_links_->size() > kMostLinks) {
      throw InputError(fmt::format("they must be a list of at most {} pairs", kMostLinks));
    }
    for (const Json& pair : *shared_links_) {
      const bool plain = pair.is_array() && pair.size() == 2;
      const Json* const from = plain ? &pair[0] : map_field(pair, kFromKeys);
      const Json* const to = plain ? &pair[1] : map_field(pair, kToKeys);
      if (from == nullptr || to == nullptr) {
        throw InputError(R"(each is a pair such as ["Paris", "London"], or has "from" and "to")");
      }
      const std::array ends = {label_of(name_text(*from, "a city")),
                               label_of(name_text(*to, "a city"))};
      if (city_called(ends[0]) == nullptr && city_called(ends[1]) == nullptr) {
        mistakes_.push_back(fmt::format("neither end of the link from {} to {} is on the map",
                                        in_quotes(ends[0]), in_quotes(ends[1])));
      }
      for (const std::size_t end : {0U, 1U}) {
        if (CityFacts* const city = city_called(ends[end])) city->links.push_back(ends[1 - end]);
      }
    }
  }

  // A file in which no link stands at both of its ends means each of them to run both ways.
  void complete_single_links() {
    std::vector<std::pair<CityFacts*, std::string>> missing;
    for (const CityFacts& city : facts_) {
      for (const std::string& link : city.links) {
        CityFacts* const other = city_called(link);
        if (other == nullptr || other == &city) continue;
        if (find_name(city.label, other->links)) return;
        missing.emplace_back(other, city.label);
      }
    }
    for (auto& [city, link] : missing) city->links.push_back(std::move(link));
  }

  const Json* shared_links_;
  std::vector<CityFacts> facts_;
  // From a city's name to its place in `facts_`.
  std::map<std::string, std::size_t> places_;
  // From an id or a key to the city's label.
  std::map<std::string, std::string> other_names_;
  std::vector<std::string> mistakes_;
};

}  // namespace

Map Map::from_json(std::string_view text) {
  const Json file = Json::accept(text) ? parse_json(text) : map_in_source(text);
  if (!is_map(file)) {
    if (const std::string hint = slip_hint(trim(text)); !hint.empty()) {
      throw InputError("line 1: this starts no map" + hint);
    }
    throw InputError(fmt::format("no cities with colours and links were found; {}", kMapShape));
  }
  return MapReader(file).map();
}

std::string map_file_text(const Map& map) {
  Json file = {{map.facts(map.usual_start()).label, nullptr}};
  for (const City city : map.cities()) {
    const CityFacts& facts = map.facts(city);
    Json links = Json::array();
    for (const City other : map.neighbors(city)) links.push_back(map.name(other));
    Json entry = {
        {"color", map.name(map.color(city))}, {"pop", facts.population}, {"connects", links}};
    if (facts.place) entry.update({{"lat", facts.place->lat}, {"lon", facts.place->lon}});
    file[facts.label] = std::move(entry);
  }
  return json_text(file);
}

}  // namespace kibitz::pandemic
