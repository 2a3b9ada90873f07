#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "base/error.hpp"
#include "bindings/module.hpp"
#include "core/extensions/turn_tools.hpp"

// The ends of a turn, and evaluators written in Python. Python checks indices and makes the arrays.

namespace kibitz::python {
namespace {

using Floats = nb::ndarray<float, nb::c_contig, nb::device::cpu>;

// C++ may drop it on any thread, with or without the GIL.
std::shared_ptr<nb::object> held_outside_python(nb::object object) {
  return {new nb::object(std::move(object)), [](const nb::object* held) {
            const nb::gil_scoped_acquire gil;
            delete held;
          }};
}

PythonEvaluator new_evaluator(const nb::object& make) {
  const nb::gil_scoped_acquire gil;
  return [score = held_outside_python(make())](std::unique_ptr<Positions> positions,
                                               std::span<float> scores) {
    const nb::gil_scoped_acquire held;
    const auto found = nb::cast<Floats>((*score)(std::move(positions)));
    std::copy_n(found.data(), scores.size(), scores.begin());
  };
}

std::function<PythonEvaluator()> load_evaluator(const Rules& rules, const std::string& reference) {
  const nb::gil_scoped_acquire gil;
  const auto make = held_outside_python(
      nb::module_::import_("kibitz._evaluators")
          .attr("maker_for_core")(RulesHandle{rules.shared_from_this()}, reference));
  return [make] { return new_evaluator(*make); };
}

std::unique_ptr<Positions> turn_ends(const Match& match, std::uint8_t seats, int width,
                                     const std::string& evaluator, bool events) {
  const GameType& game = match.rules().type();
  const auto* const tools = game.extension<TurnTools>();
  if (tools == nullptr) {
    throw InputError(game.info().name + " has no turns of several actions; use legal and sample");
  }
  return tools->turn_ends(match, {Seats::from_word(seats), width, evaluator, events});
}

}  // namespace

void bind_turns(nb::module_& module) {
  using Released = nb::call_guard<nb::gil_scoped_release>;
  python_evaluator_loader() = load_evaluator;
  nb::class_<Positions>(module, "Positions")
      .def("size", &Positions::size)
      .def("subset", [](const Positions& self,
                        const std::vector<std::size_t>& indices) { return self.subset(indices); })
      .def("observe", [](const Positions& self,
                         const Floats& zeros) { self.observe(zeros.data(), zeros.shape(1)); })
      .def("score",
           [](const Positions& self, const std::string& evaluator, bool as_chances,
              const Floats& scores) {
             const nb::gil_scoped_release released;
             self.score(evaluator, as_chances, {scores.data(), scores.size()});
           })
      .def("key", &Positions::key)
      .def("world", &Positions::world)
      .def("line", &Positions::line)
      .def("next_move", &Positions::next_move);
  module.def("turn_ends", turn_ends, Released());
  module.def("quick_key", [](const Match& match) {
    const auto* const tools = match.rules().type().extension<TurnTools>();
    return tools != nullptr ? std::optional(tools->key(match)) : std::nullopt;
  });
  module.def("quick_value", [](const Match& match) {
    const auto* const tools = match.rules().type().extension<TurnTools>();
    return tools != nullptr ? std::optional(tools->value(match)) : std::nullopt;
  });
}

}  // namespace kibitz::python
