#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "server/site.hpp"
#include "support/scratch.hpp"

// A site without sockets, on a clock that only the test moves.

namespace kibitz::server {

class TestLoop final : public Loop {
 public:
  void post(std::function<void()> task) override;
  void after(Milliseconds delay, std::function<void()> task) override;
  [[nodiscard]] Milliseconds now() const override { return now_; }

  // Runs one task that is due, waiting very briefly for one. False if there was none.
  bool run_one(bool wait);
  // Moves the clock to the next timer, or to `limit` if that comes first.
  void move_clock(Milliseconds limit);

 private:
  std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<std::function<void()>> tasks_;
  std::multimap<Milliseconds, std::function<void()>> timers_;
  Milliseconds now_ = std::chrono::days(20'000);
};

const Catalog& test_catalog();

class TestSite {
 public:
  using Setup = std::function<void(SiteCatalog&, SiteOptions&)>;

  explicit TestSite(const Setup& setup = {});

  Site& site() { return *site_; }
  TestLoop& loop() { return *loop_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }
  std::string log();

  void stop() { site_.reset(); }
  // On the same data. Earlier clients must not be used again.
  void restart(const Setup& setup = {});

  // Until nothing more happens without the clock. `agents` waits for the workers too.
  void settle(bool agents = true);
  void pass(Milliseconds time);

  // With a Host header, unless it has one.
  Response send(Request request);
  Response get(const std::string& target, const std::string& token = "");
  Response post(const std::string& target, const std::string& body, const std::string& token);
  // `wish` is a NewRoom without the name. Throws if it is refused.
  std::string open(const std::string& token, const std::string& wish);
  Response try_open(const std::string& token, const std::string& wish);

 private:
  testing::ScratchDir folder_;
  std::mutex log_mutex_;
  std::string log_;
  std::unique_ptr<TestLoop> loop_;
  std::unique_ptr<Site> site_;
};

// A well-formed token for a letter.
std::string token_of(char letter);
Json body_of(const Response& response);

// A page: it keeps what it has been told, as protocol.ts says to.
class Client {
 public:
  // Says hello as token_of(letter), with the letter in capitals for a name, unless it is 0.
  Client(TestSite& site, const std::string& room, char letter, bool text = false);
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;
  ~Client() = default;

  // Settles the site. Gives the error that came back as "code: message", or "ok".
  std::string say(const std::string& message);
  // Without settling.
  void write(const std::string& message) { listener_->heard(message); }
  std::string move(int seat, const std::string& move);
  // The first legal move of its first seat that has one, or the last. False if it has none.
  bool play_any(bool last = false);
  void leave();

  struct Heard : Link {
    void send(std::shared_ptr<const std::string> text) override;
    void close() override { closed = true; }

    std::string bytes;
    // The latest of each type.
    Json latest = Json::object();
    Json log = Json::array();
    bool closed = false;
  };

  [[nodiscard]] Heard& heard() const { return *heard_; }
  [[nodiscard]] Json room() const { return heard_->latest.at("room").at("room"); }
  [[nodiscard]] Json position() const { return heard_->latest.at("state").at("position"); }
  [[nodiscard]] std::size_t steps() const { return heard_->log.size(); }

 private:
  TestSite* site_;
  std::shared_ptr<Heard> heard_ = std::make_shared<Heard>();
  std::shared_ptr<Listener> listener_;
};

}  // namespace kibitz::server
