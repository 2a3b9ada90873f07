#include "games/pandemic/text/map_file.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace kibitz::pandemic {
namespace {

double read_degrees(const Json& city, const std::string& key, double limit) {
  const double degrees = json_number(json_field(city, key), key);
  if (degrees < -limit || degrees > limit) {
    throw InputError(fmt::format("{0} must be from -{1} to {1}, not {2}", key, limit, degrees));
  }
  return degrees;
}

CityFacts read_city(const std::string& label, const Json& given) {
  constexpr std::int64_t kMostPeople = 1'000'000'000'000;
  // country and pop_density play no part in the rules. Maps written for PAIndemic have them.
  const Json city =
      with_known_keys(given, {"color", "pop", "connects", "lat", "lon", "country", "pop_density"});
  CityFacts facts{std::string(trim(label)), json_string(json_field(city, "color"), "color"),
                  json_integer(json_field(city, "pop"), "pop", 0, kMostPeople)};
  const Json& links = json_array(json_field(city, "connects"), "connects");
  if (links.size() > kMaxCities) {
    throw InputError(fmt::format("connects lists more than {} cities", kMaxCities));
  }
  for (const Json& link : links) facts.links.push_back(json_string(link, "each entry of connects"));
  if (!city.value("lat", Json()).is_null() || !city.value("lon", Json()).is_null()) {
    facts.place = {read_degrees(city, "lat", 90), read_degrees(city, "lon", 180)};
  }
  return facts;
}

}  // namespace

Map Map::from_json(std::string_view text) {
  const Json cities = parse_json(text);
  if (!cities.is_object() || cities.empty()) {
    throw InputError(
        R"(a map is an object such as {"paris": {"color": ..., "pop": ..., "connects": [...]}})");
  }
  std::vector<CityFacts> facts;
  for (const auto& item : cities.items()) {
    facts.push_back(at_place("city " + in_quotes(item.key()),
                             [&] { return read_city(item.key(), item.value()); }));
  }
  return {std::move(facts), cities.begin().key()};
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
