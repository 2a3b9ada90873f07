#include "people/site/recruit_ids.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/secure_hash.hpp"
#include "base/text.hpp"
#include "people/site/output_files.hpp"
#include "server/net/secrets.hpp"

namespace kibitz::people {
namespace {

// `id` must be valid UTF-8.
std::string folded_id(const std::string& id) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
      utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(id.c_str())), std::free);
  if (!folded) throw std::bad_alloc();
  return reinterpret_cast<const char*>(folded.get());
}

// All that version 1 of the tables kept of someone who had withdrawn.
std::string version_1_digest(const std::string& id, const std::string& secret) {
  constexpr std::size_t kDigits = 12;
  return digest(lower_case(id) + secret).substr(0, kDigits);
}

}  // namespace

std::string checked_recruit_id(std::string_view given) {
  std::string id(trim(given));
  // Such as {{%PROLIFIC_PID%}}, ${e://Field/id}, [id] and %SURVEY_CODE%.
  const bool placeholder = id.find_first_of("{}[]<>") != std::string::npos ||
                           (id.starts_with('%') && id.ends_with('%')) || id == kIdPlaceholder;
  if (placeholder || id != printable(id)) {
    throw InputError(
        fmt::format("your link has {} where your id should be; open the study again "
                    "from the place that invited you",
                    in_quotes(id)));
  }
  return id;
}

UsedIds::UsedIds(server::Database& database, const Roster& roster)
    : database_(&database), roster_(&roster) {
  for (const server::Row& row : database.query("SELECT hash FROM used_ids")) {
    hashes_.insert(row.text(0));
  }
  const std::filesystem::path file = database.folder() / kRecruitKeyFile;
  if (!std::filesystem::exists(file)) {
    key_was_lost_ = !hashes_.empty();
    const PrivateFiles private_files;
    write_file(file, server::new_token() + '\n');
  }
  key_ = trim(read_text_file(file));
  if (!server::is_token(key_)) {
    throw InputError(printable(file.string()) +
                     ": this is not a key that Kibitz wrote; restore it, or remove it");
  }
  for (const server::Row& row : database.query("SELECT mark FROM recruits")) {
    add(keyed("version 1", row.text(0)));
  }
  database.write("DELETE FROM recruits");
}

std::string UsedIds::keyed(std::string_view kind, std::string_view text) const {
  return fmt::format("{:016x}", keyed_number(key_, fmt::format("{}: {}", kind, text)));
}

void UsedIds::add(const std::string& hash) {
  hashes_.insert(hash);
  database_->write("REPLACE INTO used_ids VALUES (?)", {hash});
}

bool UsedIds::contains(const std::string& id) const {
  const std::string folded = folded_id(id);
  const auto has_it = [&](const Participant* each) { return folded_id(each->recruit) == folded; };
  return hashes_.contains(keyed("id", folded)) ||
         hashes_.contains(keyed("version 1", version_1_digest(id, roster_->secret()))) ||
         std::ranges::any_of(roster_->all(), has_it);
}

void UsedIds::remember(const std::string& id) {
  if (!id.empty()) add(keyed("id", folded_id(id)));
}

}  // namespace kibitz::people
