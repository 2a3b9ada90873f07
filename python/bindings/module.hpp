#pragma once

#include <nanobind/nanobind.h>

#include "core/catalog.hpp"

// What the binding files share. Each of them has one function here, which module.cpp calls.
// An InputError reaches Python as kibitz.InputError, a kind of ValueError.

namespace kibitz::python {

namespace nb = nanobind;

// The built-in games. It lives as long as the process.
const Catalog& catalog();

// As dicts, lists, strings and numbers.
nb::object to_python(const Json& json);

// From names to values, which count as their str().
Settings to_settings(const nb::dict& values);

// _core.Rules. Python cannot hold a pointer to const.
struct RulesHandle {
  std::shared_ptr<const Rules> rules;
};

void bind_games(nb::module_& module);
void bind_lab(nb::module_& module);
void bind_learning(nb::module_& module);
void bind_turns(nb::module_& module);

// The engines behind the originals' interfaces, each in a submodule.
void bind_hanabi(nb::module_& parent);
void bind_pandemic(nb::module_& parent);
void bind_towers(nb::module_& parent);

}  // namespace kibitz::python
