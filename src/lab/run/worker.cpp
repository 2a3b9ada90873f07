#include "lab/run/worker.hpp"

#include <set>

namespace kibitz::lab {
namespace {

std::unique_ptr<GameRunner> runner_for(const Plan& plan, const std::atomic<bool>* abandon) {
  if (plan.master) return make_relay_runner(plan);
  return (plan.header.game.cooperative ? make_study_runner : make_tournament_runner)(plan, abandon);
}

// A Python agent's program is named after the bot.
bool is_program_of(const Bot& bot, const Program& program) {
  return (program.text == bot.program.text || program.text == bot.name) &&
         program.folder == bot.program.folder;
}

// A program that is no bot's own, such as a built-in agent's evaluator, counts for every player.
std::set<std::string> readers_of(const Plan& plan, const PlannedCell& cell,
                                 const Program& program) {
  if (plan.master && program.text == plan.master->text) return {kMasterReader};
  std::set<std::string> owners;
  std::set<std::string> all;
  for (std::size_t i = 0; i < cell.members.size(); ++i) {
    const std::optional<Bot>& bot = cell.recipes[i]->bot;
    all.insert(reader_name(cell.members[i]));
    if (bot && is_program_of(*bot, program)) owners.insert(reader_name(cell.members[i]));
  }
  return owners.empty() ? all : owners;
}

}  // namespace

Worker::Worker(const Plan& plan, const std::atomic<bool>* abandon)
    : plan_(&plan), runner_(runner_for(plan, abandon)) {}

ReadSinks Worker::sinks_for(const PlannedCell& cell, const Program& program) {
  ReadSinks sinks;
  for (const std::string& reader : readers_of(*plan_, cell, program)) {
    std::shared_ptr<FileReads>& reads = reads_[reader];
    if (!reads) reads = std::make_shared<FileReads>();
    sinks.push_back(reads);
  }
  return sinks;
}

std::optional<GameRow> Worker::play(std::uint32_t cell, std::uint32_t deal) {
  const PlannedCell& planned = plan_->cells[cell];
  const FollowingReads following(
      [&](const Program& program) { return sinks_for(planned, program); });
  std::optional<GameRow> row = runner_->play(planned, deal);
  if (!row) return {};
  row->cell = cell;
  row->deal = deal;
  for (const auto& [reader, reads] : reads_) {
    for (FileRead& read : reads->take_new()) row->reads.push_back({reader, std::move(read)});
  }
  return row;
}

void Worker::repeat_reads() {
  for (const auto& [reader, reads] : reads_) reads->rewind();
}

}  // namespace kibitz::lab
