#include "server/routes/reviews.hpp"

#include <algorithm>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "coach/coach_json.hpp"
#include "coach/review.hpp"
#include "process/interrupt.hpp"
#include "server/quotas.hpp"
#include "server/routes/replays.hpp"
#include "server/store/advice_store.hpp"
#include "server/store/real_table_store.hpp"

namespace kibitz::server {
namespace {

// Review in web/src/coach/protocol.ts. A worker adds to it while the loop reads it.
class GrowingReview {
 public:
  void update(const Json& fields, std::optional<Json> turn = {}) {
    const std::scoped_lock lock(mutex_);
    json_.update(fields);
    if (turn) json_["turns"].push_back(std::move(*turn));
  }

  void fail(const std::string& cause) {
    const std::scoped_lock lock(mutex_);
    failure_ = cause;
  }

  [[nodiscard]] bool running() const {
    const std::scoped_lock lock(mutex_);
    return !failure_ && json_["done"] == false;
  }

  [[nodiscard]] Response answer() const {
    const std::scoped_lock lock(mutex_);
    if (failure_) return problem_response(422, "this game cannot be reviewed: " + *failure_);
    return json_response(json_);
  }

 private:
  mutable std::mutex mutex_;
  Json json_ = {{"done", false}, {"progress", 0},          {"whole", 100},
                {"unit", ""},    {"turns", Json::array()}, {"conclusion", ""}};
  std::optional<std::string> failure_;
};

void run_review(const Record& record, const AdvisedMoves& advised, const Workers& workers,
                GrowingReview& review) {
  const Rules& rules = *record.rules;
  const ValueScale scale = scale_of(rules);
  review.update({{"whole", scale.whole}, {"unit", scale.unit}});
  const ReviewOptions options{
      .agent = make_entrant(rules, reviewer_of(rules.type())),
      .was_advised = [&](std::size_t step, Seat seat) {
        return advised.contains(
            {step, seat, rules.move_text(record.history.steps[step].actions[seat])});
      }};
  const std::string conclusion = review_game(record, options, [&](const TurnReview& turn) {
    if (workers.stopping()) throw Interrupted();
    const double progress =
        static_cast<double>(turn.step + 1) / static_cast<double>(record.history.steps.size() + 1);
    review.update({{"progress", progress}}, turn_review_json(record, turn));
  });
  review.update({{"done", true}, {"progress", 1}, {"conclusion", conclusion}});
}

class Reviews {
 public:
  explicit Reviews(const Services& services) : services_(services) {
    require_advice_table(services.database);
  }

  Response answer(const std::string& id) {
    // A game at a real table can be corrected after its review, which then no longer fits.
    const std::string key = id + ' ' + std::to_string(real_table_serial(services_.database, id));
    const auto found = std::ranges::find(reviews_, key, &Remembered::key);
    return (found == reviews_.end() ? begin(id, key) : *found->review).answer();
  }

 private:
  struct Remembered {
    std::string key;
    std::shared_ptr<GrowingReview> review;
  };

  const GrowingReview& begin(const std::string& id, const std::string& key) {
    constexpr std::size_t kRemembered = 64;
    auto read = find_replay(services_, id);
    const auto running = [](const Remembered& old) { return old.review->running(); };
    if (std::ranges::count_if(reviews_, running) >= kMaxWaitingReviews) {
      throw HttpError(503, "other games are being reviewed; try again in a minute");
    }
    if (reviews_.size() == kRemembered) reviews_.erase(std::ranges::find_if_not(reviews_, running));
    const auto review = std::make_shared<GrowingReview>();
    reviews_.push_back({key, review});
    services_.workers.run("review " + key, Workers::Lane::kBackground,
                          [&workers = services_.workers, review, read = std::move(read),
                           advised = advised_moves(services_.database, id)] {
                            try {
                              run_review(read(), advised, workers, *review);
                            } catch (const std::exception& error) {
                              review->fail(error.what());
                            }
                          });
    return *review;
  }

  Services services_;
  std::deque<Remembered> reviews_;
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
