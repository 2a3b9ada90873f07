#include "server/test_site.hpp"

#include <fmt/format.h>

#include "catalog/catalog.hpp"

namespace kibitz::server {

void TestLoop::post(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  posted_.notify_one();
}

void TestLoop::after(Milliseconds delay, std::function<void()> task) {
  timers_.emplace(now_ + delay, std::move(task));
}

bool TestLoop::run_one(bool wait) {
  if (!timers_.empty() && timers_.begin()->first <= now_) {
    timers_.extract(timers_.begin()).mapped()();
    return true;
  }
  std::unique_lock lock(mutex_);
  if (wait && tasks_.empty()) posted_.wait_for(lock, Milliseconds(2));
  if (tasks_.empty()) return false;
  const auto task = std::move(tasks_.front());
  tasks_.pop_front();
  lock.unlock();
  task();
  return true;
}

void TestLoop::move_clock(Milliseconds limit) {
  now_ = timers_.empty() ? limit : std::min(limit, timers_.begin()->first);
}

const Catalog& test_catalog() {
  static const Catalog catalog = builtin_catalog();
  return catalog;
}

TestSite::TestSite(const Setup& setup) { restart(setup); }

void TestSite::restart(const Setup& setup) {
  site_.reset();
  auto loop = std::make_unique<TestLoop>();
  if (loop_) loop->move_clock(loop_->now());
  loop_ = std::move(loop);
  SiteCatalog site_catalog(test_catalog());
  SiteOptions options{.data = folder() / "data", .pace = Pace::kFast, .threads = 4};
  options.log = [this](std::string_view line) {
    const std::scoped_lock lock(log_mutex_);
    log_ += fmt::format("{}\n", line);
  };
  if (setup) setup(site_catalog, options);
  site_ = std::make_unique<Site>(*loop_, std::move(site_catalog), std::move(options));
  settle();
}

std::string TestSite::log() {
  const std::scoped_lock lock(log_mutex_);
  return log_;
}

void TestSite::settle(bool agents) {
  const Services& services = site_->services();
  while (true) {
    const bool idle = services.database.idle() && (!agents || services.workers.idle());
    if (!loop_->run_one(!idle) && idle) return;
  }
}

void TestSite::pass(Milliseconds time) {
  const Milliseconds end = loop_->now() + time;
  do {
    loop_->move_clock(end);
    settle();
  } while (loop_->now() < end);
}

Response TestSite::send(Request request) {
  request.headers.emplace("host", "localhost:31337");
  std::optional<Response> answer;
  site_->answer(std::move(request), [&](Response response) { answer = std::move(response); });
  while (!answer) loop_->run_one(true);
  return *answer;
}

Response TestSite::get(const std::string& target, const std::string& token) {
  Request request{"GET", target};
  if (!token.empty()) request.headers["authorization"] = "Bearer " + token;
  return send(request);
}

Response TestSite::post(const std::string& target, const std::string& body,
                        const std::string& token) {
  return send({"POST", target, {{"authorization", "Bearer " + token}}, body});
}

Response TestSite::try_open(const std::string& token, const std::string& wish) {
  return post("/api/rooms", R"({"name":"A",)" + wish.substr(1), token);
}

std::string TestSite::open(const std::string& token, const std::string& wish) {
  const Response response = try_open(token, wish);
  if (response.status != 201) throw std::runtime_error(response.body);
  return body_of(response)["id"];
}

std::string token_of(char letter) {
  std::string token(32, letter);
  return token;
}

Json body_of(const Response& response) { return parse_json(response.body); }

Client::Client(TestSite& site, const std::string& room, char letter, bool text)
    : site_(&site),
      listener_(site.site().open_socket({"GET", "/api/rooms/" + room + "/socket"}, heard_)) {
  if (letter == 0) return;
  write(fmt::format(R"({{"type":"hello","token":"{}","name":"{:c}","text":{}}})", token_of(letter),
                    letter - 'a' + 'A', text));
  site.settle(false);
}

std::string Client::say(const std::string& message) {
  // Enough for the rate limit, which has a test of its own.
  site_->loop().move_clock(site_->loop().now() + Milliseconds(10));
  heard_->latest.erase("error");
  write(message);
  site_->settle();
  if (!heard_->latest.contains("error")) return "ok";
  const Json& error = heard_->latest["error"];
  return error["code"].get<std::string>() + ": " + error["message"].get<std::string>();
}

std::string Client::move(int seat, const std::string& move) {
  return say(json_text(
      {{"type", "move"}, {"serial", position()["serial"]}, {"seat", seat}, {"move", move}}));
}

bool Client::play_any(bool last) {
  const Json legal = position()["legal"];
  if (legal.empty()) return false;
  const Json& moves = legal.front();
  const std::string answer = move(std::stoi(legal.begin().key()), last ? moves.back() : moves[0]);
  if (answer != "ok") throw std::runtime_error(answer);
  return true;
}

void Client::leave() {
  listener_->closed();
  site_->settle();
}

void Client::Heard::send(std::shared_ptr<const std::string> text) {
  bytes += *text + '\n';
  Json message = parse_json(*text);
  const std::string type = message["type"];
  if (type == "state") {
    EXPECT_LE(message["from"], log.size());
    log.erase(log.begin() + message["from"].get<int>(), log.end());
    for (const Json& entry : message["log"]) log.push_back(entry);
    EXPECT_EQ(message["position"]["step"], log.size());
  }
  latest[type] = std::move(message);
}

}  // namespace kibitz::server
