#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace kibitz {

// A mistake in what the user gave. The message names the place, the cause and what would be
// accepted. The command line exits with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Thrown by a player that cannot go on. It loses that game and nothing else suffers.
class Forfeit : public std::runtime_error {
 public:
  // `cause` is a few words that reports group by, such as "timeout".
  Forfeit(std::string cause, const std::string& detail)
      : std::runtime_error(detail), cause_(std::move(cause)) {}

  [[nodiscard]] const std::string& cause() const { return cause_; }

 private:
  std::string cause_;
};

// Runs `work` and puts `place` in front of the message of any InputError that it throws.
template <class Work>
decltype(auto) at_place(const std::string& place, Work&& work) {
  try {
    return std::forward<Work>(work)();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace kibitz
