#include <fmt/format.h>
#include <sys/types.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "base/digest.hpp"
#include "base/files.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/target.hpp"
#include "support/scratch.hpp"

// libFuzzer's entry: `fuzzer --target=NAME [libFuzzer's flags] [FOLDER or FILE]...`. It writes the
// target's seeds into seeds/NAME. Without a target it lists them.
//
// The linker sends Kibitz's calls of fopen and fork here, so that an input can open no file outside
// the working folder, and start no program.

namespace kibitz::fuzz {
namespace {

const Target* chosen = nullptr;
std::atomic<bool> confined = false;

// Not by an exception, which the site would catch.
[[noreturn]] void report_finding(const std::string& what) {
  fmt::print(stderr, "{}\n", what);
  std::abort();
}

bool is_inside(const char* path) {
  std::error_code error;
  const std::string real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return !error && real.starts_with(std::filesystem::current_path().string() + '/');
}

void check_confinement(const char* outside_file) {
  require(is_inside(scratch().c_str()), "TMPDIR is inside the working folder");
  const Target any_file{"", {}, {}, true};
  const Target* const target = std::exchange(chosen, &any_file);
  confined = true;
  require(testing::refusal([&] { read_file(outside_file); }) != "accepted",
          "a file outside the working folder cannot be read");
  confined = false;
  chosen = target;
}

void write_seeds(const Target& target) {
  const std::filesystem::path folder = "seeds/" + target.name;
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  for (const std::string& seed : target.seeds()) write_file(folder / digest(seed), seed);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the linker and libFuzzer choose these names.
extern "C" {

std::FILE* __real_fopen(const char* path, const char* mode);

std::FILE* __wrap_fopen(const char* path, const char* mode) {
  if (confined && mode[0] == 'r' && !chosen->names_files) {
    report_finding(fmt::format("the input opens the file {}", path));
  }
  if (!confined || is_inside(path)) return __real_fopen(path, mode);
  errno = EACCES;
  return nullptr;
}

pid_t __wrap_fork() { report_finding("the input starts a program"); }

int LLVMFuzzerInitialize(int* argc, char*** argv) {
  // Never destroyed: a target's site uses statics that are made later.
  static const auto* const targets = new Targets(all_targets());
  for (const Target& target : *targets) {
    if (*argc > 1 && (*argv)[1] == "--target=" + target.name) chosen = &target;
  }
  if (chosen == nullptr) {
    for (const Target& target : *targets) fmt::print("{}\n", target.name);
    std::exit(*argc > 1 ? 2 : 0);
  }
  GTEST_FLAG_SET(break_on_failure, true);
  check_confinement(testing::source_path("README.md").c_str());
  write_seeds(*chosen);
  return 0;
}

std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t most);

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t most,
                                    unsigned seed) {
  constexpr std::size_t kBytewiseOneIn = 4;
  static const Mutator mutator(chosen->seeds());
  Rng rng(seed);
  if (chosen->binary || rng.below(kBytewiseOneIn) == 0) return LLVMFuzzerMutate(bytes, size, most);
  auto* const text = reinterpret_cast<char*>(bytes);
  return mutator.mutate({text, size}, rng).copy(text, most);
}

int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  confined = true;
  testing::refusal([&] { chosen->run({reinterpret_cast<const char*>(bytes), size}); });
  confined = false;
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace kibitz::fuzz
