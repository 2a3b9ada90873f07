#include "games/pandemic/training/example.hpp"

#include "games/pandemic/agents/network/encode_board.hpp"

namespace kibitz::pandemic {
namespace {

struct ExampleWriter {
  void add(const Facts& facts) {
    example.facts.insert(example.facts.end(), facts.begin(), facts.end());
  }
  template <class List>
  void add(const FactGroup<List>& group) {
    Facts facts;
    group.list(facts);
    add(facts);
  }
  template <class... Lists>
  void part(PartKind kind, const FactGroup<Lists>&... groups) {
    (add(groups), ...);
    example.parts.push_back({kind, static_cast<std::uint16_t>(example.facts.size())});
  }

  Example& example;
};

}  // namespace

Example Example::of(InputEncoder& encoder, const View& view, Moment moment) {
  constexpr std::size_t kUsualFacts = 352;
  Example example;
  example.facts.reserve(kUsualFacts);
  ExampleWriter writer{example};
  encoder.look_at(view, moment);
  Facts setting;
  encoder.setting(setting);
  writer.add(setting);
  example.setting_end = static_cast<std::uint16_t>(setting.size());
  encoder.describe(view.board, writer);
  return example;
}

Facts Example::setting(int kind) const {
  Facts own;
  for (const Fact fact : std::span(facts).first(setting_end)) {
    own.push_back(kFacts.for_kind(fact, kind));
  }
  return own;
}

void pack_examples(Packer& packer, const std::vector<Example>& examples) {
  packer(std::uint64_t{examples.size()});
  for (const Example& example : examples) {
    packer.list(example.facts);
    packer(example.setting_end);
    packer(static_cast<std::uint8_t>(example.parts.size()));
    for (const Example::Part part : example.parts) {
      packer(part.kind);
      packer(part.end);
    }
    packer(example.target);
  }
}

std::vector<Example> unpack_examples(Unpacker& unpacker) {
  std::vector<Example> examples;
  for (auto left = unpacker.read<std::uint64_t>(); left > 0; --left) {
    Example& example = examples.emplace_back();
    example.facts = unpacker.list<std::vector<Fact>>();
    unpacker(example.setting_end);
    for (int parts = unpacker.read<std::uint8_t>(); parts > 0 && !example.parts.full(); --parts) {
      example.parts.push_back({unpacker.read<PartKind>(), unpacker.read<std::uint16_t>()});
    }
    unpacker(example.target);
  }
  return examples;
}

}  // namespace kibitz::pandemic
