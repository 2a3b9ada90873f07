#include "process/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace kibitz {
namespace {

std::atomic<bool> interrupt_seen = false;
static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler sets it");

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupt_seen = true; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction old{};
    sigaction(number, nullptr, &old);
    // Under nohup, a hang-up stays ignored.
    if (number != SIGHUP || old.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

bool interrupted() { return interrupt_seen; }
void set_interrupted(bool value) { interrupt_seen = value; }

}  // namespace kibitz
