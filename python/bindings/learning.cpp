#include <nanobind/ndarray.h>
#include <nanobind/stl/unique_ptr.h>

#include <mutex>

#include "bindings/module.hpp"
#include "core/observations.hpp"

// Observations, rewards and batches. Python makes the arrays, in the shapes that `layout` implies.

namespace kibitz::python {
namespace {

template <class T>
using Array = nb::ndarray<T, nb::c_contig, nb::device::cpu>;

void observe(const Match& match, Seat seat, Features features) {
  require_observations(match.rules().type()).observe(match, seat, features);
}

nb::dict layout(const RulesHandle& handle) {
  // Above the largest map of any game.
  constexpr std::size_t kMostValues = 1 << 17;
  std::vector<float> values(kMostValues);
  Features::Layout fields;
  observe(*handle.rules->start(0), 0, Features(values.data(), &fields));
  nb::dict sizes;
  for (const auto& [name, size] : fields) sizes[nb::str(name.data(), name.size())] = size;
  return sizes;
}

nb::list total_rewards(const Match& match) {
  const Observations& observations = require_observations(match.rules().type());
  nb::list totals;
  for (const Seat seat : Seats::below(match.rules().seats())) {
    totals.append(observations.total_reward(match, seat));
  }
  return totals;
}

struct SharedBatch {
  std::unique_ptr<Batch> batch;
  // Python threads may call at once, since the GIL is released.
  std::mutex mutex;
};

}  // namespace

void bind_learning(nb::module_& module) {
  using Released = nb::call_guard<nb::gil_scoped_release>;
  module.def("layout", layout);
  module.def("total_rewards", total_rewards);
  module.def("state_bytes", [](const RulesHandle& handle) {
    return require_observations(handle.rules->type()).state_bytes;
  });
  module.def("observe", [](const Match& match, Seat seat, const Array<float>& zeros) {
    observe(match, seat, Features(zeros.data()));
  });

  // The caller keeps the arrays alive.
  nb::class_<SharedBatch>(module, "Batch")
      .def("__init__",
           [](SharedBatch* self, const RulesHandle& handle, int threads,
              const Array<float>& observations, const Array<bool>& masks,
              const Array<std::int64_t>& seats, const Array<float>& rewards,
              const Array<bool>& done, const Array<float>& scores) {
             const BatchArrays arrays{
                 observations.shape(0), observations.shape(1), observations.data(), masks.data(),
                 seats.data(),          rewards.data(),        done.data(),         scores.data()};
             const auto make = require_observations(handle.rules->type()).make_batch;
             new (self) SharedBatch{make(*handle.rules, arrays, threads), {}};
           })
      .def(
          "reset",
          [](SharedBatch& self, std::uint64_t seed) {
            const std::scoped_lock lock(self.mutex);
            self.batch->reset(seed);
          },
          Released())
      .def("step", [](SharedBatch& self, const Array<const std::int64_t>& actions) {
        const nb::gil_scoped_release released;
        const std::scoped_lock lock(self.mutex);
        self.batch->step(actions.data());
      });
}

}  // namespace kibitz::python
