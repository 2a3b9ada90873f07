#include "base/text.hpp"
#include "games/pandemic/rules/map.hpp"

namespace kibitz::pandemic {
namespace {

struct WorldRow {
  const char* label;
  const char* color;
  int thousands;
  Coordinates place;
  // Each link stands once, in the earlier of its two rows.
  const char* links;
};

constexpr std::array<WorldRow, 48> kWorld = {{
    {"Algiers", "black", 2946, {36.76, 3.05}, "istanbul cairo madrid paris"},
    {"Istanbul", "black", 13576, {41.1, 29.01}, "cairo moscow baghdad milan st_petersburg"},
    {"Cairo", "black", 14718, {30.05, 31.25}, "baghdad riyadh khartoum"},
    {"Moscow", "black", 15512, {55.75, 37.62}, "tehran st_petersburg"},
    {"Baghdad", "black", 6204, {33.34, 44.39}, "riyadh tehran karachi"},
    {"Riyadh", "black", 5037, {24.64, 46.77}, "karachi"},
    {"Tehran", "black", 7419, {35.67, 51.42}, "karachi delhi"},
    {"Karachi", "black", 20711, {24.87, 66.99}, "mumbai delhi"},
    {"Mumbai", "black", 16910, {19.02, 72.86}, "delhi chennai"},
    {"Delhi", "black", 22242, {28.67, 77.23}, "chennai kolkata"},
    {"Chennai", "black", 8865, {13.09, 80.28}, "kolkata bangkok jakarta"},
    {"Kolkata", "black", 14374, {22.49, 88.32}, "bangkok hong_kong"},
    {"San Francisco", "blue", 5864, {37.74, -122.46}, "chicago manila tokyo los_angeles"},
    {"Chicago", "blue", 9121, {41.83, -87.75}, "atlanta montreal los_angeles mexico_city"},
    {"Atlanta", "blue", 4715, {33.83, -84.4}, "washington miami"},
    {"Washington", "blue", 4679, {38.9, -77.01}, "new_york montreal miami"},
    {"New York", "blue", 20464, {40.75, -73.98}, "montreal madrid london"},
    {"Montréal", "blue", 3429, {45.5, -73.58}, ""},
    {"Madrid", "blue", 5427, {40.4, -3.68}, "london paris sao_paulo"},
    {"London", "blue", 8586, {51.5, -0.12}, "paris essen"},
    {"Paris", "blue", 10755, {48.87, 2.33}, "essen milan"},
    {"Essen", "blue", 575, {51.45, 7.02}, "milan st_petersburg"},
    {"Milan", "blue", 5232, {45.47, 9.21}, ""},
    {"St. Petersburg", "blue", 4879, {59.94, 30.32}, ""},
    {"Bangkok", "red", 7151, {13.75, 100.52}, "ho_chi_minh_city jakarta hong_kong"},
    {"Ho Chi Minh City", "red", 8314, {10.78, 106.7}, "jakarta hong_kong manila"},
    {"Jakarta", "red", 26063, {-6.17, 106.83}, "sydney"},
    {"Hong Kong", "red", 7106, {22.3, 114.19}, "manila shanghai taipei"},
    {"Beijing", "red", 17311, {39.93, 116.39}, "shanghai seoul"},
    {"Manila", "red", 20767, {14.6, 120.98}, "taipei sydney"},
    {"Shanghai", "red", 13482, {31.22, 121.44}, "taipei seoul tokyo"},
    {"Taipei", "red", 8338, {25.04, 121.57}, "osaka"},
    {"Seoul", "red", 22547, {37.57, 127.0}, "tokyo"},
    {"Osaka", "red", 2871, {34.75, 135.46}, "tokyo"},
    {"Tokyo", "red", 13189, {35.69, 139.75}, ""},
    {"Sydney", "red", 3785, {-33.92, 151.19}, "los_angeles"},
    {"Los Angeles", "yellow", 14900, {33.99, -118.18}, "mexico_city"},
    {"Mexico City", "yellow", 19463, {19.44, -99.13}, "miami lima bogota"},
    {"Miami", "yellow", 5582, {25.79, -80.22}, "bogota"},
    {"Lima", "yellow", 9121, {-12.05, -77.05}, "bogota santiago"},
    {"Bogotá", "yellow", 8702, {4.6, -74.08}, "buenos_aires sao_paulo"},
    {"Santiago", "yellow", 6015, {-33.45, -70.67}, ""},
    {"Buenos Aires", "yellow", 13639, {-34.6, -58.4}, "sao_paulo"},
    {"São Paulo", "yellow", 20186, {-23.56, -46.63}, "lagos"},
    {"Lagos", "yellow", 11547, {6.44, 3.39}, "kinshasa khartoum"},
    {"Kinshasa", "yellow", 9046, {-4.33, 15.31}, "johannesburg khartoum"},
    {"Johannesburg", "yellow", 3888, {-26.17, 28.03}, "khartoum"},
    {"Khartoum", "yellow", 4887, {15.59, 32.53}, ""},
}};

}  // namespace

Map Map::world() {
  std::vector<CityFacts> facts;
  std::vector<std::string> names;
  for (const WorldRow& row : kWorld) {
    facts.push_back({row.label, row.color, row.thousands * std::int64_t{1000}, {}, row.place});
    names.push_back(normal_name(row.label));
  }
  for (std::size_t i = 0; i < kWorld.size(); ++i) {
    for (const std::string& link : split(kWorld[i].links, ' ')) {
      if (link.empty()) continue;
      facts[i].links.push_back(link);
      facts[require_name("city", link, names)].links.push_back(names[i]);
    }
  }
  return {std::move(facts), names.front()};
}

}  // namespace kibitz::pandemic
