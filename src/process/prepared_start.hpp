#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "process/program.hpp"
#include "process/read_follower.hpp"
#include "process/sandbox/restrictions.hpp"
#include "process/scratch_folder.hpp"

namespace kibitz {

// All that it takes to start a program once, made before the fork. It must outlive the process,
// because it owns the scratch folder.
class PreparedStart {
 public:
  PreparedStart(const Program& program, int memory_mb);

  std::filesystem::path file;
  std::vector<std::string> words;
  // NAME=VALUE.
  std::vector<std::string> variables;
  // Empty to stay where we are.
  std::filesystem::path folder;
  Restrictions restrictions;
  ReadScope read_scope;

 private:
  void limit_heap(int memory_mb);
  void set_default(const std::string& name, const std::string& value);
  void enclose(const Program& program, int memory_mb);

  std::optional<ScratchFolder> scratch_;
};

}  // namespace kibitz
