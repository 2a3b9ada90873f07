#pragma once

// A seccomp filter that closes what namespaces and Landlock leave open.

namespace kibitz {

struct FilterOptions {
  // Changes to files' permissions, owners and times do nothing. Landlock does not govern them.
  bool freeze_attributes;
  // The program shares the machine's network, processes and message queues, so it may not use them.
  bool no_namespaces;
};

// For this process and all its descendants. It does not allocate. False, with errno set, if it
// fails. Linux only.
bool filter_system_calls(FilterOptions options);

}  // namespace kibitz
