#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

// An observation is a flat vector of floats from 0 to 1, made of named fields. Each game has a
// function `write_features(game, view, seat, features)`, which sees a View and nothing else.
// Trained models depend on these layouts, which docs/python-learning.md gives.

namespace kibitz {

class Features {
 public:
  using Layout = std::vector<std::pair<std::string_view, int>>;

  // `values` must be zeros, with room for every field. `layout` is told each name and size.
  explicit Features(float* values, Layout* layout = nullptr) : next_(values), layout_(layout) {}

  float* field(std::string_view name, int size) {
    if (layout_ != nullptr) layout_->emplace_back(name, size);
    return std::exchange(next_, next_ + size);
  }
  void number(std::string_view name, double value) { *field(name, 1) = static_cast<float>(value); }
  template <class Item>
  void one_hot(std::string_view name, int size, Item item) {
    field(name, size)[static_cast<int>(item)] = 1;
  }
  template <class Set>
  void set(std::string_view name, int size, Set members) {
    mark(field(name, size), members);
  }

  template <class Set>
  static void mark(float* values, Set members, float value = 1) {
    for (const auto member : members) values[static_cast<int>(member)] = value;
  }

 private:
  float* next_;
  Layout* layout_;
};

}  // namespace kibitz
