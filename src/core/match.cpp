#include "core/match.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "core/catalog.hpp"

namespace kibitz {
namespace {

std::string explain_refusal(const Match& match, Seat seat, Action action) {
  constexpr std::size_t kMostShown = 12;
  const Rules& rules = match.rules();
  const std::string text = action < rules.action_count() ? rules.move_text(action) : "";
  std::string message =
      fmt::format("{} is not legal for seat {}, which may play ",
                  text.empty() ? fmt::format("action {}", action) : in_quotes(text), seat);
  const std::span<const Action> legal = match.legal(seat);
  for (std::size_t i = 0; i < legal.size(); ++i) {
    if (i == kMostShown) return message + fmt::format(" and {} more", legal.size() - i);
    message += (i == 0 ? "" : ", ") + rules.move_text(legal[i]);
  }
  return message;
}

}  // namespace

std::string Rules::identity() const {
  return fmt::format("{}@{}:{}", type_->info().name, type_->info().source, options_.identity());
}

std::optional<Action> Rules::parse_move(std::string_view text) const {
  std::call_once(moves_listed_, [this] {
    for (int number = 0; number < action_count(); ++number) {
      const auto action = static_cast<Action>(number);
      if (std::string name = move_text(action); !name.empty())
        moves_.emplace(std::move(name), action);
    }
  });
  const auto found = moves_.find(std::string(text));
  if (found == moves_.end()) return {};
  return found->second;
}

std::unique_ptr<Match> Rules::start(std::uint64_t seed) const { return start(seed, {}); }

Match::Match(std::shared_ptr<const Rules> rules, std::uint64_t seed, Tape script)
    : rules_(std::move(rules)), seed_(seed), tape_(std::move(script)) {
  constexpr std::size_t kUsualSteps = 128;
  steps_.reserve(kUsualSteps);
}

void Match::opened(Seats to_act) {
  setup_draws_ = static_cast<std::uint32_t>(tape_.next);
  to_act_ = to_act;
}

void Match::apply(const Joint& joint) {
  if (over()) throw InputError("the game is over, so no move is legal");
  Step step{.seats = to_act_};
  for (const Seat seat : to_act_) {
    if (!accepts(seat, joint[seat])) throw InputError(explain_refusal(*this, seat, joint[seat]));
    step.actions[seat] = joint[seat];
  }
  to_act_ = advance(step.actions);
  step.draws_end = static_cast<std::uint32_t>(tape_.next);
  steps_.push_back(step);
}

void Match::apply(Action action) {
  if (to_act_.size() > 1) throw InputError("several seats are to act; give a move for each");
  Joint joint;
  joint.fill(action);
  apply(joint);
}

History Match::history() const {
  const auto first = tape_.draws.begin();
  return {steps_, {first, first + static_cast<std::ptrdiff_t>(tape_.next)}, setup_draws_};
}

Tape Match::last_draws() const {
  const auto first = tape_.draws.begin();
  const std::uint32_t begin =
      steps_.size() > 1 ? steps_[steps_.size() - 2].draws_end : setup_draws_;
  return {.draws = {first + begin, first + steps_.back().draws_end}, .closed = true};
}

}  // namespace kibitz
