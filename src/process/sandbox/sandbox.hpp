#pragma once

#include <filesystem>
#include <string_view>

#include "base/json_fwd.hpp"
#include "process/program.hpp"

// The sandbox for bots that nobody has read. A program in it can read the system's programs and its
// own folder, and write to a scratch folder. It has no network, cannot reach other processes, and
// gets none of the user's environment. Child puts it there if Program::isolation says so.
//
// bubblewrap does this with namespaces. Where those are forbidden, Landlock and a filter on system
// calls do.

namespace kibitz {

// The kind that works on this machine, which is tried once. Throws InputError, saying how to get
// one, if there is none.
Sandbox working_sandbox();

// As find_program, among the programs that `isolation` leaves in sight. `folder` is canonical.
Program find_isolated_program(std::string_view command, const std::filesystem::path& folder,
                              const Isolation& isolation);

// For another machine, which uses the kind of sandbox that works there. `isolation_here` throws
// InputError if none does, or if the program's `folder` is not there.
Json isolation_json(const Isolation& isolation);
Isolation isolation_here(const Json& json, const std::filesystem::path& folder);

}  // namespace kibitz
