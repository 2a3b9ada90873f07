#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "base/digest.hpp"
#include "base/error.hpp"

// Files of weights and checkpoints: a line with the format's name and version, values as they lie
// in memory, and a digest of all that.

namespace kibitz {

static_assert(std::endian::native == std::endian::little);

struct PackedFormat {
  std::string_view name;
  // The one that is written. All from 1 up to it can be read.
  int version;

  [[nodiscard]] std::string first_line() const {
    return std::string(name) + " " + std::to_string(version) + "\n";
  }
};

class Packer {
 public:
  explicit Packer(PackedFormat format) : bytes_(format.first_line()) {}

  template <class T>
  void span(std::span<T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    const std::size_t size = bytes_.size();
    bytes_.resize(size + values.size_bytes());
    if (!values.empty()) std::memcpy(&bytes_[size], values.data(), values.size_bytes());
  }
  template <class T>
  void operator()(const T& value) {
    span(std::span(&value, 1));
  }
  // A string or vector, with its length.
  template <class List>
  void list(const List& values) {
    (*this)(std::uint64_t{values.size()});
    span(std::span(values));
  }

  [[nodiscard]] std::string finish() const { return bytes_ + digest(bytes_); }

 private:
  std::string bytes_;
};

// Every call may throw InputError.
class Unpacker {
 public:
  Unpacker(PackedFormat format, std::string_view bytes) {
    const std::string name(format.name);
    if (!bytes.starts_with(name + " ")) throw InputError("this is not a file of " + name);
    const int newest = format.version;
    while (format.version > 0 && !bytes.starts_with(format.first_line())) --format.version;
    if (format.version == 0) {
      throw InputError("this Kibitz reads " + name + " up to version " + std::to_string(newest) +
                       "; the file needs a newer one");
    }
    version_ = format.version;
    const std::string line = format.first_line();
    const std::size_t digits = digest("").size();
    if (bytes.size() < line.size() + digits) damaged();
    rest_ = bytes.substr(0, bytes.size() - digits);
    if (!bytes.ends_with(digest(rest_))) damaged();
    rest_.remove_prefix(line.size());
  }

  [[nodiscard]] int version() const { return version_; }

  template <class T>
  void span(std::span<T> values) {
    static_assert(std::is_trivially_copyable_v<T>);
    if (rest_.size() < values.size_bytes()) damaged();
    rest_.copy(reinterpret_cast<char*>(values.data()), values.size_bytes());
    rest_.remove_prefix(values.size_bytes());
  }
  template <class T>
  void operator()(T& value) {
    span(std::span(&value, 1));
  }
  template <class T>
  T read() {
    T value{};
    (*this)(value);
    return value;
  }
  template <class List>
  List list() {
    const auto size = read<std::uint64_t>();
    if (size > rest_.size() / sizeof(typename List::value_type)) damaged();
    List values;
    values.resize(size);
    span(std::span(values));
    return values;
  }

  void finish() const {
    if (!rest_.empty()) damaged();
  }

 private:
  [[noreturn]] static void damaged() { throw InputError("the file is damaged or cut short"); }

  std::string_view rest_;
  int version_ = 0;
};

}  // namespace kibitz
