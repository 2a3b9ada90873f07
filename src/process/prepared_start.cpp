#include "process/prepared_start.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>

#include "process/limits.hpp"
#include "process/sandbox/bubblewrap.hpp"
#include "process/sandbox/visible_files.hpp"

namespace kibitz {
namespace {

constexpr const char* kWorkingCopy = "kibitz-bot";

}  // namespace

PreparedStart::PreparedStart(const Program& program, int memory_mb)
    : file(program.file), words(program.words), folder(program.folder) {
  const Isolation& isolation = program.isolation;
  const bool sandboxed = isolation.sandbox != Sandbox::kNone;
  if (sandboxed || isolation.works_in_copy) scratch_.emplace();
  if (isolation.works_in_copy) {
    folder = scratch_->path() / kWorkingCopy;
    make_working_copy(program.folder, folder);
    read_scope.except = {scratch_->path().string(), program.folder.string()};
    // A script then finds its neighbours in the copy too.
    if (words.front().find('/') != std::string::npos) file = words.front();
  }
  if (sandboxed) {
    variables = installed_tools().variables;
  } else {
    for (char** variable = environ; *variable != nullptr; ++variable) {
      variables.emplace_back(*variable);
    }
  }
  limit_heap(memory_mb);
  if (sandboxed) enclose(program, memory_mb);
}

// A garbage collector sizes its heap by the machine's memory, and would let garbage pile up far
// beyond the limit. The program's own flags come later, and so count instead.
void PreparedStart::limit_heap(int memory_mb) {
  constexpr int kRuntimeMb = 32;
  constexpr int kLeastHeapMb = 16;
  const std::int64_t machine_mb = (sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)) >> 20;
  if (memory_mb > machine_mb) return;
  const int heap_mb = std::max(memory_mb / 4 * 3 - kRuntimeMb, kLeastHeapMb);
  // Java announces the variable on stderr, so that is only for a Java that a script starts.
  if (file.filename() == "java") {
    words.insert(words.begin() + 1, fmt::format("-Xmx{}m", heap_mb));
  } else if (file.filename() != "javac") {
    set_default("JAVA_TOOL_OPTIONS", fmt::format("-Xmx{}m", heap_mb));
  }
  set_default("NODE_OPTIONS", fmt::format("--max-old-space-size={}", heap_mb));
  set_default("GOMEMLIMIT", fmt::format("{}MiB", heap_mb));
}

void PreparedStart::set_default(const std::string& name, const std::string& value) {
  const auto sets_it = [&](const std::string& given) { return given.starts_with(name + '='); };
  if (std::ranges::none_of(variables, sets_it)) variables.push_back(name + '=' + value);
}

void PreparedStart::enclose(const Program& program, int memory_mb) {
  const Isolation& isolation = program.isolation;
  restrictions.sandbox = isolation.sandbox;
  restrictions.file_bytes = static_cast<std::size_t>(std::max(memory_mb, kLeastFileMegabytes))
                            << 20;
  for (const auto& path : visible_paths(isolation)) restrictions.readable.push_back(path.string());
  read_scope.only = restrictions.readable;
  restrictions.writable = {scratch_->path().string()};
  if (!program.folder.empty()) {
    (isolation.works_in_copy ? restrictions.readable : restrictions.writable)
        .push_back(program.folder.string());
  }
  std::filesystem::path home = scratch_->path();
  if (isolation.sandbox == Sandbox::kBubblewrap) {
    home = kBubblewrapScratch;
    words.front() = file.string();
    std::filesystem::path inside = isolation.works_in_copy ? home / kWorkingCopy : folder;
    words = bubblewrap_command(restrictions, inside.empty() ? home : inside, words);
    file = words.front();
  }
  set_default("HOME", home.string());
  set_default("TMPDIR", home.string());
}

}  // namespace kibitz
