#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "people/design/study.hpp"
#include "people/site/recruit_ids.hpp"
#include "people/site/roster.hpp"
#include "server/site.hpp"

namespace kibitz::people {

// The routes of a study, which web/src/study/protocol.ts describes. Its games are rooms
// under the study's policy.
class StudySite {
 public:
  // Before the loop runs, which must not run on after this is gone. Throws InputError if the
  // site's data belongs to another design.
  StudySite(server::Site& site, Study study);
  StudySite(const StudySite&) = delete;
  StudySite& operator=(const StudySite&) = delete;

  [[nodiscard]] const Study& study() const { return study_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  // What has changed since the last participant came, without making it another design.
  [[nodiscard]] std::vector<std::string> changes() const;
  // For a rehearsal: in games that start from now on, agents do not wait for the pace.
  void hurry() { study_.design.pace = {}; }

 private:
  [[nodiscard]] const Design& design() const { return study_.design; }
  [[nodiscard]] Milliseconds now() const { return site_->services().loop.now(); }
  [[nodiscard]] std::string build_of(const GamePlan& plan) const;
  [[nodiscard]] bool places_taken() const;
  [[nodiscard]] bool lost_place(const Participant& participant) const;
  [[nodiscard]] bool full() const;
  [[nodiscard]] const Participant& caller(const server::Request& request) const;
  void require_researcher(const server::Request& request) const;

  void add_routes();
  [[nodiscard]] Json invitation_json() const;
  [[nodiscard]] Json page_json(const Participant& participant) const;
  [[nodiscard]] Json progress_json(const Participant& participant) const;

  Json join(const server::Request& request);
  Json go_on(const server::Request& request);
  void start_game(Participant& participant);
  void mark_seen(const Participant& participant);
  void withdraw(const Participant& participant);
  void remove_stale_outputs();
  void record_teammate_move(const server::RoomData& room, const server::SpokenMove& spoken);

  server::Site* site_;
  Study study_;
  std::vector<Page> pages_;
  std::vector<Arm> arms_;
  Roster roster_;
  UsedIds used_ids_;
  std::uint64_t withdrawals_ = 0;
};

}  // namespace kibitz::people
