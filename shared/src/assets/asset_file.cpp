#include "shared/src/assets/asset_file.hpp"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>

#include "shared/src/assets/migrate.hpp"
#include "shared/src/assets/rewrite.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/files/text.hpp"

namespace surefoot {
namespace detail {
namespace {

namespace fs = std::filesystem;

std::size_t max_size_of(const fs::path& path) {
  return is_binary_asset(path) ? max_binary_asset_size : max_text_asset_size;
}

// An asset as its file has it.
struct Source {
  fs::path path;
  std::optional<TextAsset> text;

  Status located(const Status& failure) const {
    return text ? text->located(failure) : file_error(path, failure.message());
  }
};

Result<Source> parse(const AssetRegistry& registry, Name bytes, const fs::path& path,
                     pb::Message& asset) {
  // Saving would have left a stamp, so this is a failed export, or an editor caught in mid-write.
  const auto stamps_it = [&](const Feature& feature) {
    return feature.type == asset.GetDescriptor() && !feature.steps.empty();
  };
  if (bytes.empty() &&
      std::any_of(registry.features().begin(), registry.features().end(), stamps_it)) {
    return file_error(path, "the file is empty; to mean \"all defaults\", put a # comment in it");
  }
  Source source{path};
  if (is_binary_asset(path)) {
    if (asset.ParsePartialFromArray(bytes.data(), static_cast<int>(bytes.size()))) return source;
    if (const auto stored = read_stamps(registry, asset);
        stored.status().message().ends_with("newer program")) {
      return source.located(stored.status());
    }
    return file_error(path, "not a binary " + std::string(asset.GetDescriptor()->name()) +
                                " asset; it is damaged, cut short or in text form");
  }
  auto text = decode_text(bytes, shown_path(path));
  if (!text) return text.status();
  source.text.emplace(std::move(*text), shown_path(path));
  if (Status status = source.text->parse(registry, asset); !status) return status;
  return source;
}

// Nothing past the 2 GiB that a message can hold.
std::optional<std::string> binary_of(const pb::Message& asset) {
  std::string bytes;
  pb::io::StringOutputStream stream(&bytes);
  {
    pb::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);  // maps too, so that cooking repeats
    if (!asset.SerializePartialToCodedStream(&coded)) return std::nullopt;
  }
  return bytes;
}

// The rewriter meets any game's messages, so a file is replaced only by text that is shown to be
// up to date, to hold the same values and to have kept its comments.
bool is_faithful(const AssetRegistry& registry, const TextAsset& old, const TextAsset& edited,
                 pb::Message& expected) {
  const std::unique_ptr<pb::Message> again(expected.New());
  if (!old.syntax().complete || !edited.parse(registry, *again)) return false;
  const auto migration = migrate(registry, *again);
  clear_stamps(*again);
  clear_stamps(expected);
  return migration && !migration->out_of_date &&
         edited.syntax().comments.size() == old.syntax().comments.size() &&
         pb::util::MessageDifferencer::Equals(*again, expected);
}

}  // namespace

bool is_binary_asset(const fs::path& path) {
  return lower_case(shown_path(path.filename())).ends_with(".binpb");
}

Status load_and_use(const AssetRegistry& registry, const fs::path& path, pb::Message& asset,
                    const std::function<Status()>& use) {
  auto bytes = read_file(path, max_size_of(path));
  if (!bytes) return bytes.status();
  const auto source = parse(registry, std::exchange(*bytes, {}), path, asset);
  if (!source) return source.status();
  const auto migration = migrate(registry, asset);
  if (!migration) return source->located(migration.status());
  for (const Feature* feature : migration->unstamped) add_stamp(*feature, asset);
  const Status used = use ? use() : Status{};
  return used ? used : source->located(used);
}

Result<std::optional<std::string>> upgraded_bytes(const AssetRegistry& registry, Name bytes,
                                                  const fs::path& path,
                                                  const pb::Message& prototype) {
  const std::unique_ptr<pb::Message> before(prototype.New());
  const auto source = parse(registry, bytes, path, *before);
  if (!source) return source.status();
  const auto after = copy_of(*before);
  const auto migration = migrate(registry, *after);
  if (!migration) return source->located(migration.status());
  if (!migration->out_of_date) return std::optional<std::string>{};

  const auto& text = source->text;
  if (!text) {
    for (const Feature* feature : migration->unstamped) add_stamp(*feature, *after);
    auto upgraded = binary_of(*after);
    if (!upgraded) return file_error(path, "too large once upgraded");
    return upgraded;
  }
  std::vector<std::string> stamps;
  for (const Feature* feature : migration->unstamped) stamps.push_back(stamp_text(*feature));
  const TextAsset edited(rewrite(*text, *before, *after, stamps), {});
  if (!is_faithful(registry, *text, edited, *after)) {
    return file_error(path,
                      "it cannot be edited in place without changing its meaning; "
                      "load it and save it instead, which drops its comments");
  }
  return std::optional(encode_text(edited.text(), detect_encoding(bytes)));
}

}  // namespace detail

Status load_asset(const AssetRegistry& registry, const std::filesystem::path& path,
                  google::protobuf::Message& asset) {
  const std::unique_ptr<google::protobuf::Message> loaded(asset.New());
  Status status = detail::load_and_use(registry, path, *loaded, {});
  if (status) asset.GetReflection()->Swap(&asset, loaded.get());
  return status;
}

Status save_asset(const AssetRegistry& registry, const std::filesystem::path& path,
                  const google::protobuf::Message& asset) {
  const auto saved = detail::copy_of(asset);
  if (const Status status = detail::prepare_to_save(registry, *saved); !status) {
    return detail::file_error(path, status.message());
  }
  const std::optional<std::string> bytes =
      detail::is_binary_asset(path) ? detail::binary_of(*saved) : detail::asset_text(*saved);
  if (!bytes || bytes->size() > detail::max_size_of(path)) {
    return detail::file_error(path,
                              "too large: an asset holds 128 MiB as text, or 1 GiB as .binpb");
  }
  return detail::write_file(path, *bytes);
}

Result<bool> upgrade_asset(const AssetRegistry& registry, const std::filesystem::path& path,
                           const google::protobuf::Message& prototype, bool dry_run) {
  const auto bytes = detail::read_file(path, detail::max_size_of(path));
  if (!bytes) return bytes.status();
  const auto upgraded = detail::upgraded_bytes(registry, *bytes, path, prototype);
  if (!upgraded) return upgraded.status();
  const std::optional<std::string>& replacement = *upgraded;
  if (replacement && !dry_run) {
    if (Status status = detail::write_file(path, *replacement); !status) return status;
  }
  return replacement.has_value();
}

}  // namespace surefoot
