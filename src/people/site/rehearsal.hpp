#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "people/analysis/data_set.hpp"
#include "people/site/study_site.hpp"

namespace kibitz::people {

// Scripted participants who go through a study all at once, by the requests and messages that a
// page sends. They move and answer at random, send some things twice and drop their connections.
// Every fifth leaves on the way, and every other one of those withdraws.
class Rehearsal {
 public:
  // They start when the loop runs. `done` is called when the last has finished or left. A refusal
  // by the site throws from a task of the loop.
  Rehearsal(server::Site& site, const StudySite& study, int participants, std::uint64_t seed,
            std::function<void()> done);
  Rehearsal(const Rehearsal&) = delete;
  Rehearsal& operator=(const Rehearsal&) = delete;
  ~Rehearsal();

  [[nodiscard]] bool finished() const { return left_ == 0; }

  // Checks `data` against what each script did, and sums that up in a few lines. Throws
  // std::runtime_error if anything is lost, doubled or out of balance.
  [[nodiscard]] std::string audit(const DataSet& data) const;

 private:
  class Script;
  std::vector<std::shared_ptr<Script>> scripts_;
  int left_;
};

}  // namespace kibitz::people
