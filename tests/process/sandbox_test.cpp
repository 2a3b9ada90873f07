#include "process/sandbox/sandbox.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "base/files.hpp"
#include "process/child.hpp"
#include "process/limits.hpp"
#include "process/sandbox/restrictions.hpp"
#include "process/sandbox/visible_files.hpp"
#include "support/scratch.hpp"

// Each attempt is aimed at a file, socket or process of the test's own, and must work without the
// sandbox.

namespace kibitz::testing {
namespace {

using ::testing::HasSubstr;
namespace fs = std::filesystem;

struct Ran {
  std::string out;
  std::string ending;
};

Ran run_to_end(const Program& program, int memory_mb = 2048) {
  Child child(program, memory_mb);
  Ran ran;
  while (!child.ended()) child.exchange(1);
  while (const auto line = child.next_line()) ran.out += *line + '\n';
  ran.ending = child.failure()->what() + child.take_stderr();
  return ran;
}

class InSandbox : public ::testing::TestWithParam<Sandbox> {
 protected:
  void SetUp() override {
    if (GetParam() == Sandbox::kLandlock ? !landlock_suffices() : working_sandbox() != GetParam()) {
      GTEST_SKIP() << "this machine does not allow it";
    }
    folder.write("bot/book.txt", "opening");
  }

  [[nodiscard]] Ran run(const std::string& command, Sandbox sandbox = GetParam(),
                        int memory_mb = 2048) const {
    const Isolation isolation{.sandbox = sandbox, .works_in_copy = true};
    return run_to_end(
        find_isolated_program(command, fs::canonical(folder.path() / "bot"), isolation), memory_mb);
  }

  // Each attempt is a Python expression. Gives those that raise no error.
  [[nodiscard]] std::vector<std::string> working(const std::vector<std::string>& attempts,
                                                 Sandbox sandbox) const {
    folder.write("bot/try.py", R"(
import os, resource, sys
from socket import *
for attempt in sys.argv[1:]:
    try:
        eval(attempt)
        print("yes")
    except (OSError, KeyError):
        print("no")
)");
    std::string command = "python3 try.py";
    for (const std::string& attempt : attempts) command += ' ' + quote_word(attempt);
    const Ran ran = run(command, sandbox);
    EXPECT_EQ(ran.ending, "exited with status 0");
    std::vector<std::string> worked;
    std::size_t at = 0;
    for (const std::string& attempt : attempts) {
      if (ran.out.compare(at, 3, "yes") == 0) worked.push_back(attempt);
      at = ran.out.find('\n', at) + 1;
    }
    return worked;
  }

  void expect_stopped(const std::vector<std::string>& attempts) const {
    EXPECT_THAT(working(attempts, GetParam()), ::testing::IsEmpty());
    EXPECT_EQ(working(attempts, Sandbox::kNone), attempts);
  }

  ScratchDir folder;
};

TEST_P(InSandbox, OtherFilesAreOutOfReach) {
  const std::string rival = folder.write("rival/bot.py", "secret");
  const std::string place = folder.path().string();
  expect_stopped(
      {fmt::format("open('{}').read()", rival), fmt::format("open('{}', 'a')", rival),
       fmt::format("os.truncate('{}', 0)", rival), fmt::format("os.link('{}', 'mine')", rival),
       fmt::format("os.symlink('{}', 'link') or open('link')", rival),
       fmt::format("os.listdir('{}/rival')", place),
       fmt::format("open('{}/bot/book.txt', 'a')", place), fmt::format("os.remove('{}')", rival)});
}

TEST_P(InSandbox, OtherFilesKeepTheirPermissions) {
  const std::string store = folder.write("results.sqlite", "");
  const fs::perms before = fs::status(store).permissions();
  std::ignore = run("chmod 0 " + quote_word(store));
  EXPECT_EQ(fs::status(store).permissions(), before);
  std::ignore = run("chmod 0 " + quote_word(store), Sandbox::kNone);
  EXPECT_EQ(fs::status(store).permissions(), fs::perms::none);
}

TEST_P(InSandbox, NoSocketCanBeReached) {
  std::vector<Descriptor> sockets;
  const auto port_of = [&](int type) {
    const int number = sockets.emplace_back(socket(AF_INET, type, 0)).number();
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(number, reinterpret_cast<sockaddr*>(&address), size), 0);
    getsockname(number, reinterpret_cast<sockaddr*>(&address), &size);
    listen(number, 4);
    return ntohs(address.sin_port);
  };
  const int tcp = port_of(SOCK_STREAM);
  const int udp = port_of(SOCK_DGRAM);
  const std::string path = (folder.path() / "socket").string();
  sockaddr_un local{};
  local.sun_family = AF_UNIX;
  path.copy(&local.sun_path[0], sizeof local.sun_path - 1);
  ASSERT_EQ(bind(sockets.emplace_back(socket(AF_UNIX, SOCK_DGRAM, 0)).number(),
                 reinterpret_cast<sockaddr*>(&local), sizeof local),
            0);

  const std::vector<std::string> datagram = {
      fmt::format("socket(type=SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))", udp)};
  std::ignore = working(datagram, GetParam());
  char byte = 0;
  EXPECT_EQ(recv(sockets[1].number(), &byte, 1, MSG_DONTWAIT), -1);
  std::ignore = working(datagram, Sandbox::kNone);
  EXPECT_EQ(recv(sockets[1].number(), &byte, 1, 0), 1);
  expect_stopped({fmt::format("socket().connect(('127.0.0.1', {}))", tcp),
                  fmt::format("socket(AF_UNIX, SOCK_DGRAM).sendto(b'x', '{}')", path),
                  fmt::format("socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', '{}')", path)});
}

TEST_P(InSandbox, OtherProcessesAndTheEnvironmentAreOutOfReach) {
  setenv("KIBITZ_TEST_SECRET", "1", 1);
  Child other(find_program("sh -c 'echo $$; exec sleep 600'"), 100);
  std::optional<std::string> pid;
  while (!(pid = other.next_line())) other.exchange(1);
  expect_stopped({"os.environ['KIBITZ_TEST_SECRET']",
                  fmt::format("open('/proc/{}/cmdline').read()", *pid),
                  fmt::format("open('/proc/{}/environ').read()", *pid),
                  fmt::format("resource.prlimit({}, resource.RLIMIT_CORE, (0, 0))", *pid),
                  fmt::format("os.setpriority(os.PRIO_PROCESS, {}, 19)", *pid),
                  fmt::format("os.kill({}, 15)", *pid)});
}

TEST_P(InSandbox, WhatAGameWritesIsGoneAfterwards) {
  const std::string game = R"(sh -c 'cat book.txt; echo spoilt >book.txt && echo >new && )"
                           R"(echo >$TMPDIR/t && echo >$HOME/h && echo " wrote"; ls')";
  for (const Sandbox sandbox : {GetParam(), GetParam(), Sandbox::kNone}) {
    const std::string harmless = sandbox == Sandbox::kNone ? "HOME=. TMPDIR=. " : "";
    EXPECT_THAT(run("env " + harmless + game, sandbox).out,
                ::testing::StartsWith("opening wrote\n"));
  }
  EXPECT_EQ(read_file(folder.path() / "bot/book.txt"), "opening");
  EXPECT_FALSE(fs::exists(folder.path() / "bot/new"));
}

TEST_P(InSandbox, FaultsKeepTheirCauses) {
  EXPECT_THAT(run("sh -c 'kill -SEGV $$'").ending, HasSubstr("was ended by signal 11"));
  EXPECT_THAT(run("sh -c 'exit 3'").ending, HasSubstr("exited with status 3"));
  EXPECT_THAT(
      run("python3 -c 'import time; x = b\"x\" * (80 << 20); time.sleep(600)'", GetParam(), 64)
          .ending,
      HasSubstr("used over 64 MB"));
  EXPECT_THAT(
      run("sh -c 'for f in a b; do head -c 40M /dev/zero >$f; done; sleep 600'", GetParam(), 64)
          .ending,
      HasSubstr("wrote over 64 MB of files"));
  EXPECT_THAT(run("sh -c 'for i in $(seq 300); do sleep 600 & done; wait'").ending,
              HasSubstr("ran over 256 processes"));
}

INSTANTIATE_TEST_SUITE_P(Kinds, InSandbox,
                         ::testing::Values(Sandbox::kBubblewrap, Sandbox::kLandlock),
                         [](const auto& kind) {
                           return kind.param == Sandbox::kLandlock ? "Landlock" : "Bubblewrap";
                         });

TEST(VisiblePaths, GoRoundAHiddenFolder) {
  const ScratchDir folder;
  const fs::path top = fs::canonical(folder.path());
  for (const char* file : {"tools/lib/a", "tools/src/class/ada.py", "tools/src/other"}) {
    folder.write(file, "");
  }
  auto paths = visible_paths({.shown = {top / "tools"}, .hidden = {top / "tools/src/class"}});
  std::erase_if(paths, [&](const fs::path& path) { return !lies_within(path, top); });
  EXPECT_THAT(paths, ::testing::ElementsAre(top / "tools/lib", top / "tools/src/other"));
}

TEST(Memory, SharedPagesCountOnce) {
  const auto workers = [](const std::string& work) {
    return find_program(fmt::format(R"(python3 -c '
import os, time
table = bytearray(b"x") * (40 << 20)
for _ in range(4):
    if os.fork() == 0:
        {}
        os._exit(0)
for _ in range(4): os.wait()')",
                                    work));
  };
  EXPECT_EQ(run_to_end(workers("time.sleep(0.5)"), 120).ending, "exited with status 0");
  EXPECT_EQ(run_to_end(workers("table[::4096] = bytes(10240); time.sleep(600)"), 120).ending,
            "used over 120 MB of memory");
}

}  // namespace
}  // namespace kibitz::testing
