#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <optional>
#include <system_error>
#include <vector>

#include "shared/src/files/file_writer.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/recording/change_writer.hpp"
#include "shared/src/recording/frames.hpp"
#include "shared/src/recording/messages.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {
namespace detail {
namespace {

// A client's replay goes back a second or two; more than this is a new timeline.
constexpr Tick max_seconds_back = 10;

// A nameless file, which the system removes when it is closed or the program dies.
struct TemporaryFile {
  struct Close {
    void operator()(std::FILE* open) const { std::fclose(open); }
  };
  std::unique_ptr<std::FILE, Close> file;
  std::size_t size = 0;

  bool copy_to(FileWriter& out) const {
    if (!file) return true;
    std::rewind(file.get());
    std::string piece(1 << 16, '\0');
    for (std::size_t left = size; left > 0;) {
      const std::size_t got = std::fread(piece.data(), 1, std::min(left, piece.size()), file.get());
      if (got == 0) return false;
      out.write({piece.data(), got});
      left -= got;
    }
    return std::fseek(file.get(), 0, SEEK_END) == 0;
  }
};

Name bytes_in(const FramePrefix& prefix) {
  return {reinterpret_cast<const char*>(&prefix), sizeof prefix};
}

void write_frame(FileWriter& out, Name payload) {
  out.write(bytes_in(prefix_for(payload)));
  out.write(payload);
}

}  // namespace

class RecorderCore {
 public:
  /// Without a file, it records to temporary files.
  RecorderCore(const Rules& rules, FileWriter file, std::size_t max_size)
      : rules_(rules), file_(std::move(file)), temporary_(!file_.is_open()), max_size_(max_size) {
    file_.write(recording_signature);
    start_section();
  }

  const Status& status() const { return status_; }

  void observe(std::uint32_t source, const Change& change) {
    if (ended_ || !status_) return;
    if (levels_.empty() || levels_.back() != change.world.level->hash)
      add_level(*change.world.level);
    if (changes_->empty()) first_tick_ = change.tick;
    if (!changes_->add(source, change)) {
      flush();
      status_ =
          Status::error("the recording has stopped: it has more than 65536 characters at once");
    }
    // Nothing may follow a removal for a long time, so it is not left waiting.
    const Tick age = change.tick - first_tick_;
    if (changes_->full() || age >= change.world.tick_rate / 2 ||
        age < -max_seconds_back * change.world.tick_rate || change.kind == Change::Kind::removed) {
      flush();
      if (temporary_ && status_ && newer_.size - level_bytes_ > max_size_ / 2) start_section();
    }
  }

  void add_level(const Level& level) {
    if (std::find(levels_.begin(), levels_.end(), level.hash) != levels_.end()) return;
    flush();
    if (levels_.size() == held_levels) levels_.erase(levels_.begin());
    levels_.push_back(level.hash);
    const std::string frame = level_frame(level);
    put(frame);
    if (status_ && level_bytes_ == 0) level_bytes_ = frame.size();
  }

  Status finish() {
    flush();
    if (!ended_ && !temporary_) {
      put(end_frame());
      if (status_) status_ = file_.commit();
      file_ = {};
    }
    ended_ = true;
    return status_;
  }

  Status save(const std::filesystem::path& path) {
    if (!temporary_) return file_error(path, "only a recording from open_temporary can be saved");
    flush();
    auto out = FileWriter::open(path);
    if (!out) return out.status();
    out->write(recording_signature);
    if (!older_.copy_to(*out) || !newer_.copy_to(*out)) {
      return file_error(path, "cannot read back the temporary recording");
    }
    if (status_) write_frame(*out, end_frame());
    return out->commit();
  }

 private:
  // A section starts with a header, and can be read without anything before it.
  void start_section() {
    changes_.emplace(rules_);
    levels_.clear();
    level_bytes_ = 0;
    if (temporary_) {
      older_ = std::move(newer_);
      newer_ = {};
      newer_.file.reset(std::tmpfile());
      if (!newer_.file) fail_temporary();
    }
    put(header_frame(rules_));
  }

  void fail_temporary() {
    status_ = Status::error("cannot write the temporary recording: " +
                            std::generic_category().message(errno));
  }

  void flush() {
    if (!changes_->empty()) put(changes_->take_frame());
  }

  void put(Name payload) {
    if (ended_ || !status_) return;
    if (!temporary_) {
      write_frame(file_, payload);
      status_ = file_.flush();
      return;
    }
    const FramePrefix prefix = prefix_for(payload);
    std::FILE* const file = newer_.file.get();
    if (std::fwrite(&prefix, sizeof prefix, 1, file) != 1 ||
        std::fwrite(payload.data(), payload.size(), 1, file) != 1 || std::fflush(file) != 0) {
      return fail_temporary();
    }
    newer_.size += sizeof prefix + payload.size();
  }

  Rules rules_;
  FileWriter file_;
  bool temporary_;
  std::size_t max_size_;
  TemporaryFile older_;
  TemporaryFile newer_;
  std::size_t level_bytes_ = 0;  // not counted, or a large level would leave no room for moves
  std::optional<ChangeWriter> changes_;
  std::vector<std::uint64_t> levels_;  // the hashes of those that a reader holds, oldest first
  Tick first_tick_ = 0;                // of the changes not yet written
  bool ended_ = false;
  Status status_;
};

}  // namespace detail

Result<Recorder> Recorder::open(const std::filesystem::path& path, const Rules& rules) {
  auto file = detail::FileWriter::open(path, detail::FileWriter::Mode::in_place);
  if (!file) return file.status();
  // A disk that is already full shows in `status`, like one that fills later.
  Recorder recorder;
  recorder.core_ = std::make_shared<detail::RecorderCore>(rules, std::move(*file), 0);
  return recorder;
}

Result<Recorder> Recorder::open_temporary(const Rules& rules, std::size_t max_size) {
  Recorder recorder;
  recorder.core_ = std::make_shared<detail::RecorderCore>(rules, detail::FileWriter(), max_size);
  if (Status status = recorder.status(); !status) return status;
  return recorder;
}

Recorder::Recorder() = default;
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder::~Recorder() { static_cast<void>(finish()); }

Recorder& Recorder::operator=(Recorder&& other) noexcept {
  Recorder taken(std::move(other));
  core_.swap(taken.core_);
  return *this;
}

Observer Recorder::observer(std::uint32_t source) const {
  return [core = core_, source](const Change& change) {
    if (core) core->observe(source, change);
  };
}

void Recorder::add_level(const Level& level) {
  if (core_) core_->add_level(level);
}

Status Recorder::status() const { return core_ ? core_->status() : Status{}; }

Status Recorder::finish() { return core_ ? core_->finish() : Status{}; }

Status Recorder::save(const std::filesystem::path& path) {
  return core_ ? core_->save(path) : detail::file_error(path, "nothing was recorded");
}

}  // namespace surefoot
