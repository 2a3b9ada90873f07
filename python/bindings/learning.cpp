#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <mutex>

#include "bindings/episode.hpp"
#include "bindings/module.hpp"
#include "core/learning/observations.hpp"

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

// nanobind would try to copy an Episode, whose vector of players hides that it cannot be.
struct SharedEpisode {
  explicit SharedEpisode(const LearningOptions& options)
      : episode(std::make_unique<Episode>(options)) {}
  std::unique_ptr<Episode> episode;
};

struct SharedBatch {
  std::unique_ptr<Batch> batch;
  // Python threads may call at once, since the GIL is released.
  std::mutex mutex;
};

void bind_episodes(nb::module_& module) {
  using Released = nb::call_guard<nb::gil_scoped_release>;
  nb::class_<LearningOptions>(module, "LearningOptions")
      .def("__init__", [](LearningOptions* self, const RulesHandle& handle,
                          const std::vector<std::optional<Entrant>>& agents,
                          const std::vector<Entrant>& experts, double progress, bool skip_forced) {
        new (self) LearningOptions{handle.rules, agents, {}, progress, skip_forced};
        if (!experts.empty()) self->expert = experts.front();
      });
  nb::class_<SharedEpisode>(module, "Episode")
      .def("__init__", [](SharedEpisode* self,
                          const LearningOptions& options) { new (self) SharedEpisode{options}; })
      .def(
          "begin",
          [](SharedEpisode& self, const Match& match, std::uint64_t seed) {
            self.episode->begin(match.clone(), seed);
          },
          Released())
      .def(
          "choose", [](SharedEpisode& self, Action action) { self.episode->choose(action); },
          Released())
      .def("match", [](const SharedEpisode& self) { return self.episode->match().clone(); })
      .def("waiting", [](const SharedEpisode& self) { return self.episode->waiting().word(); })
      .def("expert_move",
           [](const SharedEpisode& self, Seat seat) { return self.episode->expert_move(seat); })
      .def("reward_so_far",
           [](const SharedEpisode& self, Seat seat) { return self.episode->reward_so_far(seat); });
}

}  // namespace

void bind_learning(nb::module_& module) {
  using Released = nb::call_guard<nb::gil_scoped_release>;
  module.def("layout", layout);
  bind_episodes(module);
  module.def("state_bytes", [](const RulesHandle& handle) {
    return require_observations(handle.rules->type()).state_bytes;
  });
  module.def("observe", [](const Match& match, Seat seat, const Array<float>& zeros) {
    observe(match, seat, Features(zeros.data()));
  });

  // The caller keeps the arrays alive.
  nb::class_<SharedBatch>(module, "Batch")
      .def(
          "__init__",
          [](SharedBatch* self, const LearningOptions& options, int threads,
             const Array<float>& observations, const Array<bool>& masks,
             const Array<std::int64_t>& seats, const Array<float>& rewards, const Array<bool>& done,
             const Array<float>& scores, const Array<std::int64_t>& expert_moves) {
            const BatchArrays arrays{
                observations.shape(0), observations.shape(1), observations.data(), masks.data(),
                seats.data(),          rewards.data(),        done.data(),         scores.data()};
            const bool plain = !options.expert && options.progress == 0 && !options.skip_forced &&
                               std::ranges::none_of(options.agents, [](const auto& agent) {
                                 return agent.has_value();
                               });
            const auto make_plain = require_observations(options.rules->type()).make_batch;
            new (self)
                SharedBatch{plain ? make_plain(*options.rules, arrays, threads)
                                  : episode_batch(options, arrays, expert_moves.data(), threads),
                            {}};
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
