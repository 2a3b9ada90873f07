#include "server/routes/reviews.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>

#include "coach/adviser.hpp"
#include "coach/game_json.hpp"
#include "process/interrupt.hpp"
#include "server/quotas.hpp"
#include "server/routes/replays.hpp"

namespace kibitz::server {
namespace {

struct Review {
  std::string id;
  std::atomic<double> progress = 0;
  // Written by the worker before `done`.
  Response answer;
  std::atomic<bool> done = false;
};

Json reviewed_moves(const Record& record, const Workers& workers, Review& review) {
  // Every review of a game says the same.
  constexpr std::uint64_t kSeed = 1;
  const std::size_t steps = record.history.steps.size();
  // Where seats move at once, each is asked if any has a choice: the graph needs both opinions.
  const auto has_choice = [](const Match& match) {
    bool any = false;
    for (const Seat seat : match.to_act()) any |= match.legal(seat).size() > 1;
    return any;
  };
  std::size_t decisions = 0;
  replay(record, [&](const Match& match) {
    if (has_choice(match)) decisions += static_cast<std::size_t>(match.to_act().size());
  });
  // Odd, so that two players who take turns are both looked at.
  const std::size_t stride = ((decisions + kMaxReviewedMoves - 1) / kMaxReviewedMoves) | 1U;
  const auto wanted = [&](const Match& match, const Opinion& place) {
    if (workers.stopping()) throw Interrupted();
    review.progress = static_cast<double>(place.step - 1) / static_cast<double>(steps + 1);
    return place.played && has_choice(match) && (place.step - 1) % stride == 0;
  };
  const Rules& rules = *record.rules;
  const Entrant agent = make_entrant(rules, reviewer_of(rules.type()));
  Json moves = Json::array();
  for (const Opinion& opinion : ask_adviser(record, agent, kSeed, wanted)) {
    moves.push_back({{"step", opinion.step - 1},
                     {"turn", opinion.turn},
                     {"seat", opinion.seat},
                     {"played", rules.move_text(*opinion.played)},
                     {"choices", choices_json(rules, opinion.choices)},
                     {"cost", opinion.cost ? Json(*opinion.cost) : Json()}});
  }
  return moves;
}

class Reviews {
 public:
  explicit Reviews(const Services& services) : services_(services) {}

  Response answer(const std::string& id) {
    const auto found = std::ranges::find(reviews_, id, &Review::id);
    const Review& review = found == reviews_.end() ? begin(id) : **found;
    if (review.done) return review.answer;
    return json_response({{"agent", ""},
                          {"done", false},
                          {"progress", review.progress.load()},
                          {"moves", Json::array()}});
  }

 private:
  const Review& begin(const std::string& id) {
    constexpr std::size_t kRemembered = 64;
    auto read = find_replay(services_, id);
    if (std::ranges::count(reviews_, false, [](const auto& old) { return old->done.load(); }) >=
        kMaxWaitingReviews) {
      throw HttpError(503, "other games are being reviewed; try again in a minute");
    }
    if (reviews_.size() == kRemembered) reviews_.pop_front();
    const auto review = reviews_.emplace_back(std::make_shared<Review>());
    review->id = id;
    services_.workers.run(
        "reviews", Workers::Lane::kBackground,
        [&workers = services_.workers, review, read = std::move(read)] {
          try {
            const Record record = read();
            review->answer = json_response({{"agent", reviewer_of(record.rules->type())},
                                            {"done", true},
                                            {"progress", 1},
                                            {"moves", reviewed_moves(record, workers, *review)}});
          } catch (const std::exception& error) {
            review->answer = problem_response(
                422, fmt::format("this game cannot be reviewed: {}", error.what()));
          }
          review->done = true;
        });
    return *review;
  }

  Services services_;
  std::deque<std::shared_ptr<Review>> reviews_;
};

}  // namespace

Route review_route(const Services& services) {
  return {"GET", "/api/replays/*/review",
          [reviews = std::make_shared<Reviews>(services)](
              const Request& /*request*/, const std::string& id, const Reply& reply) {
            reply(reviews->answer(id));
          }};
}

}  // namespace kibitz::server
