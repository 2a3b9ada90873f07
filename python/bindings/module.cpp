#include "bindings/module.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "catalog/catalog.hpp"

namespace kibitz::python {

const Catalog& catalog() {
  // Never destroyed: Python may drop its last game after static objects are gone.
  static const auto* const games = new Catalog(builtin_catalog());
  return *games;
}

nb::object to_python(const Json& json) {
  if (json.is_object()) {
    nb::dict dict;
    for (auto item = json.begin(); item != json.end(); ++item) {
      dict[item.key().c_str()] = to_python(item.value());
    }
    return dict;
  }
  if (json.is_array()) {
    nb::list list;
    for (const Json& item : json) list.append(to_python(item));
    return list;
  }
  if (json.is_string()) {
    const auto& text = json.get_ref<const std::string&>();
    return nb::str(text.data(), text.size());
  }
  if (json.is_boolean()) return nb::bool_(json.get<bool>());
  if (json.is_number_unsigned()) return nb::int_(json.get<std::uint64_t>());
  if (json.is_number_integer()) return nb::int_(json.get<std::int64_t>());
  if (json.is_number()) return nb::float_(json.get<double>());
  return nb::none();
}

Settings to_settings(const nb::dict& values) {
  Settings settings;
  for (const auto [key, value] : values) {
    settings.push_back({nb::str(key).c_str(), nb::str(value).c_str()});
  }
  return settings;
}

}  // namespace kibitz::python

NB_MODULE(_core, module) {
  using namespace kibitz::python;
  nb::set_leak_warnings(false);
  module.attr("__version__") = KIBITZ_VERSION;
  const nb::exception<kibitz::InputError> input_error(module, "InputError", PyExc_ValueError);
  bind_games(module);
  bind_lab(module);
  bind_learning(module);
  bind_turns(module);
  bind_hanabi(module);
  bind_pandemic(module);
  bind_towers(module);
}
