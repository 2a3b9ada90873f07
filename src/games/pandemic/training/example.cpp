#include "games/pandemic/training/example.hpp"

namespace kibitz::pandemic {
namespace {

struct ExampleWriter {
  void add(const Facts& facts) {
    example.facts.insert(example.facts.end(), facts.begin(), facts.end());
  }
  void part(PartKind kind, const Facts& facts) {
    add(facts);
    example.parts.push_back({kind, static_cast<std::uint16_t>(example.facts.size())});
  }
  void cubes(Color color, const Facts& facts) { remembered[color] = facts; }
  void cubes_part(Color color, const Facts& facts) {
    add(remembered[color]);
    part(PartKind::kCubes, facts);
  }

  Example& example;
  ByColor<Facts> remembered;
};

}  // namespace

Example Example::of(const Pandemic& game, InputEncoder& encoder, const View& view, Moment moment) {
  constexpr std::size_t kUsualFacts = 352;
  Example example;
  example.facts.reserve(kUsualFacts);
  ExampleWriter writer{example, {}};
  encoder.look_at(view, moment);
  Facts setting;
  encoder.setting(setting);
  writer.add(setting);
  example.setting_end = static_cast<std::uint16_t>(setting.size());
  describe(game, encoder, view.board, writer);
  return example;
}

}  // namespace kibitz::pandemic
