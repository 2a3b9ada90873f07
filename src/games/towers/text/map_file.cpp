#include "games/towers/text/map_file.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/json.hpp"

namespace kibitz::towers {
namespace {

// A cell as a file gives it, perhaps off the grid.
struct Point {
  std::int64_t x;
  std::int64_t y;

  [[nodiscard]] Cell cell() const {
    return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y)};
  }
};

std::string cell_name(std::int64_t x, std::int64_t y) { return fmt::format("[{}, {}]", x, y); }

Point read_point(const Json& pair) {
  constexpr std::int64_t kFar = 1'000'000;
  if (!pair.is_array() || pair.size() != 2) throw InputError("a cell is a pair such as [3, 0]");
  return {json_integer(pair[0], "x", -kFar, kFar), json_integer(pair[1], "y", -kFar, kFar)};
}

void extend_path(FixedMap& map, CellSet& visited, Point point) {
  const std::string name = cell_name(point.x, point.y);
  if (!map.grid.contains(point.x, point.y)) {
    throw InputError(fmt::format("{} is off the grid, which runs from [0, 0] to {}", name,
                                 cell_name(map.grid.width - 1, map.grid.height - 1)));
  }
  const Cell cell = point.cell();
  if (map.path.empty() && cell != Cell{0, 0}) {
    throw InputError(fmt::format("the path starts at {}, but must start at [0, 0]", name));
  }
  if (visited.contains(map.grid.number(cell))) {
    throw InputError(fmt::format("{} comes twice; the path may visit a cell once", name));
  }
  if (!map.path.empty() && distance(map.path.back(), cell) != 1) {
    throw InputError(fmt::format("{} does not share an edge with {}, the cell before it", name,
                                 cell_name(map.path.back().x, map.path.back().y)));
  }
  visited.insert(map.grid.number(cell));
  map.path.push_back(cell);
}

// Calls `read` with each cell of the list `key`.
template <class Read>
void read_points(const Json& file, const std::string& key, Read read) {
  int entry = 0;
  for (const Json& pair : json_array(json_field(file, key), key)) {
    at_place(fmt::format("{}, entry {}", key, ++entry), [&] { read(read_point(pair)); });
  }
}

}  // namespace

FixedMap FixedMap::from_json(std::string_view text) {
  // Some of Bot Arena's maps have "start", which plays no part in the rules.
  const Json file =
      with_known_keys(parse_json(text), {"MAP_SIZE_X", "MAP_SIZE_Y", "path", "obstacles", "start"});
  const auto size = [&](const std::string& key) {
    return static_cast<int>(json_integer(json_field(file, key), key, 1, kMaxSize));
  };
  FixedMap map{.grid = {size("MAP_SIZE_X"), size("MAP_SIZE_Y")}, .path = {}, .obstacles = {}};

  CellSet visited;
  read_points(file, "path", [&](Point point) { extend_path(map, visited, point); });
  const std::string corner = cell_name(map.grid.width - 1, map.grid.height - 1);
  if (map.path.empty()) throw InputError("the path is empty; it must run from [0, 0] to " + corner);
  if (const Cell end = map.path.back(); map.grid.number(end) != map.grid.cells() - 1) {
    throw InputError(fmt::format("the path ends at {}, but must end at the far corner, {}",
                                 cell_name(end.x, end.y), corner));
  }

  read_points(file, "obstacles", [&](Point point) {
    if (!map.grid.contains(point.x, point.y)) return;
    const int cell = map.grid.number(point.cell());
    if (!visited.contains(cell)) map.obstacles.insert(cell);
  });
  return map;
}

std::string map_file_text(const FixedMap& map) {
  const Grid grid = map.grid;
  Json path = Json::array();
  for (const Cell cell : map.path) path.push_back({cell.x, cell.y});
  Json obstacles = Json::array();
  for (int cell = 0; cell < grid.cells(); ++cell) {
    if (map.obstacles.contains(cell)) obstacles.push_back({cell % grid.width, cell / grid.width});
  }
  return json_text({{"MAP_SIZE_X", grid.width},
                    {"MAP_SIZE_Y", grid.height},
                    {"path", path},
                    {"obstacles", obstacles}});
}

}  // namespace kibitz::towers
