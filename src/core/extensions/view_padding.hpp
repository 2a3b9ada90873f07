#pragma once

#include <concepts>
#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

namespace kibitz {

// A game's extension: the bytes of its View that belong to no member. They hold whatever was on the
// stack, which can be a seed or a deck, so pack_view clears them.
struct ViewPadding {
  // Adds the bytes between two members of `view`.
  template <class View, class Member>
  void add_after(const View& view, const Member& member, const void* next) {
    const auto* const start = reinterpret_cast<const std::byte*>(&view);
    const auto* const end = static_cast<const std::byte*>(next);
    for (const auto* at = reinterpret_cast<const std::byte*>(&member + 1); at < end; ++at) {
      offsets.push_back(at - start);
    }
  }

  std::vector<std::size_t> offsets;
};

// For a View whose operator== compares every member: the padding is what makes no difference to it.
template <std::equality_comparable View>
  requires std::is_trivially_copyable_v<View>
ViewPadding padding_of() {
  ViewPadding padding;
  const View blank{};
  for (std::size_t offset = 0; offset < sizeof(View); ++offset) {
    View changed;
    std::memcpy(static_cast<void*>(&changed), &blank, sizeof(View));
    reinterpret_cast<std::byte*>(&changed)[offset] ^= std::byte{1};
    if (changed == blank) padding.offsets.push_back(offset);
  }
  return padding;
}

}  // namespace kibitz
