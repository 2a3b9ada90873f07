#include "server/net/network.hpp"

#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/resource.h>

#include <algorithm>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <cctype>
#include <deque>
#include <unordered_map>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace kibitz::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using Error = boost::system::error_code;
using Tcp = asio::ip::tcp;

constexpr unsigned kHttp11 = 11;

// What the connections share. It outlives them.
struct Shared {
  NetworkLimits limits;
  Handler* handler = nullptr;
  std::size_t connections = 0;
  std::unordered_map<std::string, std::size_t> by_address{};
};

// Counts one connection for as long as it lives.
class Admission {
 public:
  Admission(Shared& all, std::string peer) : shared(&all), address(std::move(peer)) {
    ++shared->connections;
    ++shared->by_address[address];
  }
  Admission(const Admission&) = delete;
  Admission& operator=(const Admission&) = delete;
  ~Admission() {
    --shared->connections;
    if (--shared->by_address[address] == 0) shared->by_address.erase(address);
  }

  [[nodiscard]] bool within_limits() const {
    return shared->connections <= shared->limits.connections &&
           (address.empty() ||
            shared->by_address[address] <= shared->limits.connections_by_address);
  }

  Shared* shared;
  std::string address;
};

class SocketSession final : public Link, public std::enable_shared_from_this<SocketSession> {
 public:
  SocketSession(Tcp::socket socket, std::unique_ptr<Admission> admission)
      : admission_(std::move(admission)), stream_(std::move(socket)) {}

  void start(const http::request<http::string_body>& upgrade, Request request) {
    const NetworkLimits& limits = admission_->shared->limits;
    stream_.set_option(websocket::stream_base::timeout{limits.patience, 2 * limits.patience, true});
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(http::field::server, "kibitz"); }));
    stream_.read_message_max(limits.message_bytes);
    stream_.auto_fragment(false);
    stream_.async_accept(
        upgrade, [self = shared_from_this(), request = std::move(request)](Error error) {
          if (error) return;
          self->listener_ = self->admission_->shared->handler->open_socket(request, self);
          self->read();
        });
  }

  void send(std::shared_ptr<const std::string> text) override {
    if (closing_) return;
    if (backlog_bytes_ > admission_->shared->limits.backlog_bytes) return cut();
    // A long game's log comes as one message, which alone must not count as falling behind.
    if (text->size() < admission_->shared->limits.backlog_bytes || long_message_ != nullptr) {
      backlog_bytes_ += text->size();
    } else {
      long_message_ = text.get();
    }
    backlog_.push_back(std::move(text));
    if (backlog_.size() == 1) write();
  }

  void close() override {
    if (!std::exchange(closing_, true) && backlog_.empty()) write();
  }

 private:
  void read() {
    stream_.async_read(buffer_, [self = shared_from_this()](Error error, std::size_t size) {
      if (error) {
        self->cut();
        self->listener_->closed();
        return;
      }
      if (!self->closing_) {
        self->listener_->heard({static_cast<const char*>(self->buffer_.data().data()), size});
      }
      self->buffer_.clear();
      self->read();
    });
  }

  void write() {
    if (backlog_.empty()) {
      if (closing_) {
        stream_.async_close(websocket::close_code::going_away,
                            [self = shared_from_this()](Error /*error*/) {});
      }
      return;
    }
    stream_.async_write(asio::buffer(*backlog_.front()),
                        [self = shared_from_this()](Error error, std::size_t /*size*/) {
                          error ? self->cut() : self->written();
                        });
  }

  void written() {
    if (backlog_.front().get() == long_message_) {
      long_message_ = nullptr;
    } else {
      backlog_bytes_ -= backlog_.front()->size();
    }
    backlog_.pop_front();
    write();
  }

  void cut() {
    closing_ = true;
    Error ignored;
    std::ignore = stream_.next_layer().close(ignored);
  }

  std::unique_ptr<Admission> admission_;
  websocket::stream<Tcp::socket, false> stream_;
  beast::flat_buffer buffer_;
  std::shared_ptr<Listener> listener_;
  std::deque<std::shared_ptr<const std::string>> backlog_;
  std::size_t backlog_bytes_ = 0;
  const std::string* long_message_ = nullptr;
  bool closing_ = false;
};

class HttpSession final : public std::enable_shared_from_this<HttpSession> {
 public:
  HttpSession(Tcp::socket socket, std::unique_ptr<Admission> admission)
      : admission_(std::move(admission)),
        socket_(std::move(socket)),
        deadline_(socket_.get_executor()) {}

  void read() {
    const NetworkLimits& limits = admission_->shared->limits;
    parser_.emplace();
    parser_->header_limit(static_cast<std::uint32_t>(limits.header_bytes));
    parser_->body_limit(limits.body_bytes);
    start_deadline();
    http::async_read_header(socket_, buffer_, *parser_,
                            [self = shared_from_this()](Error error, std::size_t /*size*/) {
                              error ? self->refuse(error) : self->invite_body();
                            });
  }

 private:
  // Beast leaves it to us to answer a client that asks before it sends.
  void invite_body() {
    constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
    if (parser_->is_done()) return dispatch();
    if (parser_->get().version() != kHttp11 ||
        !beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
      return read_body();
    }
    asio::async_write(socket_, asio::buffer(kContinue),
                      [self = shared_from_this()](Error error, std::size_t /*size*/) {
                        if (!error) self->read_body();
                      });
  }

  void read_body() {
    http::async_read(socket_, buffer_, *parser_,
                     [self = shared_from_this()](Error error, std::size_t /*size*/) {
                       error ? self->refuse(error) : self->dispatch();
                     });
  }

  void start_deadline() {
    deadline_.expires_after(admission_->shared->limits.patience);
    deadline_.async_wait([weak = weak_from_this()](Error error) {
      // A wait that has just run out cannot be cancelled, so the expiry decides.
      const auto self = weak.lock();
      if (self && !error && self->deadline_.expiry() <= std::chrono::steady_clock::now()) {
        std::ignore = self->socket_.close(error);
      }
    });
  }

  void refuse(Error error) {
    const Error end = http::error::end_of_stream;
    if (error == end || error.category() != end.category()) return;
    const NetworkLimits& limits = admission_->shared->limits;
    const auto [status, message] =
        error == http::error::body_limit
            ? std::pair(413, fmt::format("at most {} KiB can be sent", limits.body_bytes >> 10))
        : error == http::error::header_limit
            ? std::pair(431, fmt::format("headers may take {} KiB", limits.header_bytes >> 10))
            : std::pair(400, std::string("this is not an HTTP request"));
    keep_alive_ = false;
    write({status,
           {{"Content-Type", "application/json"}},
           fmt::format(R"({{"error":"{}"}})", message)});
  }

  void dispatch() {
    deadline_.expires_at(std::chrono::steady_clock::time_point::max());
    http::request<http::string_body>& message = parser_->get();
    keep_alive_ = message.keep_alive();
    Request request{std::string(message.method_string()), std::string(message.target())};
    request.body = std::move(message.body());
    request.address = admission_->address;
    for (const auto& field : message) {
      std::string name(field.name_string());
      for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
      std::string& value = request.headers[name];
      value += (value.empty() ? "" : ",") + std::string(field.value());
    }
    Handler& handler = *admission_->shared->handler;
    if (!websocket::is_upgrade(message)) {
      handler.answer(std::move(request), [self = shared_from_this()](Response response) {
        self->write(std::move(response));
      });
    } else if (auto refusal = handler.refuse_socket(request)) {
      write(std::move(*refusal));
    } else {
      std::make_shared<SocketSession>(std::move(socket_), std::move(admission_))
          ->start(message, std::move(request));
    }
  }

  void write(Response response) {
    response_ = {};
    response_.result(static_cast<unsigned>(response.status));
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    // The version decides which header `keep_alive` writes.
    response_.version(parser_->get().version());
    response_.keep_alive(keep_alive_);
    response_.content_length(response.body.size());
    if (parser_->get().method() != http::verb::head) response_.body() = std::move(response.body);
    start_deadline();
    http::async_write(socket_, response_,
                      [self = shared_from_this()](Error error, std::size_t /*size*/) {
                        self->response_ = {};
                        if (error) return;
                        if (self->keep_alive_) return self->read();
                        std::ignore = self->socket_.shutdown(Tcp::socket::shutdown_send, error);
                        self->drain();
                      });
  }

  // Closing with bytes unread would reset the connection, and the peer might lose the answer.
  void drain() {
    constexpr std::size_t kGulp = 16'384;
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(kGulp),
                            [self = shared_from_this()](Error error, std::size_t /*size*/) {
                              if (!error) self->drain();
                            });
  }

  std::unique_ptr<Admission> admission_;
  Tcp::socket socket_;
  asio::steady_timer deadline_;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  http::response<http::string_body> response_;
  bool keep_alive_ = false;
};

// Each connection is an open file, and the usual allowance is a thousand.
std::size_t allow_connections(std::size_t wanted) {
  constexpr rlim_t kOtherFiles = 128;
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, wanted + kOtherFiles));
  setrlimit(RLIMIT_NOFILE, &files);
  getrlimit(RLIMIT_NOFILE, &files);
  return std::min<rlim_t>(wanted, std::max(files.rlim_cur, 2 * kOtherFiles) - kOtherFiles);
}

std::string peer_address(const Tcp::socket& socket) {
  Error error;
  asio::ip::address address = socket.remote_endpoint(error).address();
  if (address.is_v6() && address.to_v6().is_v4_mapped()) {
    address = asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
  }
  return address.is_loopback() ? "" : address.to_string();
}

class AsioNetwork final : public Network {
 public:
  AsioNetwork(const std::string& host, int port, const NetworkLimits& limits) : shared_{limits} {
    shared_.limits.connections = allow_connections(limits.connections);
    Error error;
    const asio::ip::address address =
        asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host, error);
    if (error) {
      throw InputError(fmt::format(
          "cannot listen on {}: give an address, such as 127.0.0.1, or 0.0.0.0 for every network",
          in_quotes(host)));
    }
    try {
      acceptor_ = Tcp::acceptor(context_, {address, static_cast<std::uint16_t>(port)});
    } catch (const boost::system::system_error& failure) {
      throw InputError(fmt::format(
          "cannot listen on {} port {}: {}{}", host, port, failure.code().message(),
          failure.code() == asio::error::address_in_use ? "; choose another with --port" : ""));
    }
  }

  [[nodiscard]] int port() const override { return acceptor_.local_endpoint().port(); }

  [[nodiscard]] std::vector<std::string> addresses() const override {
    const asio::ip::address bound = acceptor_.local_endpoint().address();
    if (!bound.is_unspecified()) {
      return {bound.is_v6() ? '[' + bound.to_string() + ']' : bound.to_string()};
    }
    std::vector<std::string> found;
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) == 0) {
      for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        // Only real networks run and can broadcast; idle bridges and tunnels come after them.
        constexpr unsigned kReal = IFF_RUNNING | IFF_BROADCAST;
        if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET ||
            (entry->ifa_flags & (IFF_LOOPBACK | IFF_UP)) != IFF_UP) {
          continue;
        }
        const in_addr number = reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr;
        const std::string_view name = entry->ifa_name;
        const bool real = (entry->ifa_flags & kReal) == kReal && !name.starts_with("docker") &&
                          !name.starts_with("br-") && !name.starts_with("virbr");
        found.insert(real ? found.begin() : found.end(),
                     asio::ip::address_v4(ntohl(number.s_addr)).to_string());
      }
      freeifaddrs(first);
    }
    found.emplace_back("127.0.0.1");
    return found;
  }

  void run(Handler& handler) override {
    shared_.handler = &handler;
    accept();
    context_.run();
  }

  void stop() override { context_.stop(); }

  void post(std::function<void()> task) override { asio::post(context_, std::move(task)); }

  void after(Milliseconds delay, std::function<void()> task) override {
    const auto timer = std::make_shared<asio::steady_timer>(context_, delay);
    timer->async_wait([timer, task = std::move(task)](Error error) {
      if (!error) task();
    });
  }

  // The steady clock stands still while the machine sleeps, and the system's may be set back.
  [[nodiscard]] Milliseconds now() const override {
    const std::chrono::nanoseconds wall = std::chrono::system_clock::now().time_since_epoch();
    const std::chrono::nanoseconds steady = std::chrono::steady_clock::now().time_since_epoch();
    lead_ = std::max(lead_, wall - steady);
    return std::chrono::floor<Milliseconds>(steady + lead_);
  }

 private:
  void accept() {
    acceptor_.async_accept([this](Error error, Tcp::socket socket) {
      constexpr Milliseconds kPauseWhenOutOfFiles{100};
      if (error) return after(kPauseWhenOutOfFiles, [this] { accept(); });
      auto admission = std::make_unique<Admission>(shared_, peer_address(socket));
      if (admission->within_limits()) {
        std::ignore = socket.set_option(Tcp::no_delay(true), error);
        std::make_shared<HttpSession>(std::move(socket), std::move(admission))->read();
      }
      accept();
    });
  }

  Shared shared_;
  asio::io_context context_{1};
  Tcp::acceptor acceptor_{context_};
  mutable std::chrono::nanoseconds lead_ = std::chrono::nanoseconds::min();
};

}  // namespace

std::unique_ptr<Network> Network::listen(const std::string& host, int port,
                                         const NetworkLimits& limits) {
  return std::make_unique<AsioNetwork>(host, port, limits);
}

}  // namespace kibitz::server
