#include "tools/bindings/c/recording.hpp"

#include "surefoot/recording.hpp"
#include "tools/bindings/c/callbacks.hpp"
#include "tools/bindings/c/features.hpp"
#include "tools/bindings/c/level.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

class RecorderObject {
 public:
  static constexpr HandleType handle_type = HandleType::recorder;
  RecorderObject(SharedRules rules, Recorder recorder)
      : rules_(std::move(rules)), recorder_(std::move(recorder)) {}
  std::uint64_t id() const { return handle_.id(); }
  const RuleSet& rules() const { return *rules_; }
  Recorder& recorder() { return recorder_; }

 private:
  SharedRules rules_;
  Recorder recorder_;
  Handle handle_{this};
};

}  // namespace

Observer surefoot::c::with_recorder(const RuleSet& rules, sf_recorder recorder,
                                    std::uint32_t source, Observer next) {
  if (recorder.id == 0) return next;
  if constexpr (has<SF_FEATURE_RECORDING>) {
    auto& object = find<RecorderObject>(recorder.id);
    require(object.rules().fields().layout() == rules.fields().layout(),
            "the recorder was made from rules with other fields", SF_MISMATCH);
    return [record = object.recorder().observer(source),
            next = std::move(next)](const Change& change) {
      record(change);
      if (next) next(change);
    };
  } else {
    fail_for_lack_of(SF_FEATURE_RECORDING);
  }
}

sf_result sf_recorder_create(sf_rules rules, const char* path, sf_recorder* recorder) {
  if (recorder != nullptr) *recorder = {};
  return guarded_with<SF_FEATURE_RECORDING>([&] {
    sf_recorder& out = cleared(recorder);
    const SharedRules shared = share(rules);
    out.id = create<RecorderObject>(
        shared, value_of(path != nullptr ? Recorder::open(path_of(path), shared->rules())
                                         : Recorder::open_temporary(shared->rules())));
  });
}

sf_result sf_recorder_destroy(sf_recorder recorder) {
  return guarded_with<SF_FEATURE_RECORDING>([&] {
    const std::unique_ptr<RecorderObject> object(&find<RecorderObject>(recorder.id));
    check(object->recorder().finish());
  });
}

sf_result sf_recorder_add_level(sf_recorder recorder, sf_level level) {
  return guarded_with<SF_FEATURE_RECORDING>(
      [&] { find<RecorderObject>(recorder.id).recorder().add_level(level_of(level)); });
}

sf_result sf_recorder_status(sf_recorder recorder) {
  return guarded_with<SF_FEATURE_RECORDING>(
      [&] { check(find<RecorderObject>(recorder.id).recorder().status()); });
}

sf_result sf_recorder_save(sf_recorder recorder, const char* path) {
  return guarded_with<SF_FEATURE_RECORDING>(
      [&] { check(find<RecorderObject>(recorder.id).recorder().save(path_of(path))); });
}

sf_result sf_replay(const char* path, sf_rules rules, sf_observer_fn observer, void* user,
                    sf_replay_report* report, int32_t size) {
  return guarded_with<SF_FEATURE_RECORDING>([&] {
    const SharedRules shared = share(rules);
    const Out out(report, size, "report");
    ReplayOptions options;
    if (observer != nullptr) {
      options.observer = [&](std::uint32_t source, const Change& change) {
        observe(*shared, observer, user, source, change);
      };
    }
    watched([&] {
      const ReplayReport found = value_of(replay(path_of(path), shared->rules(), options));
      std::string notes = found.first_mismatch;
      for (const std::string& line : found.warnings) notes += (notes.empty() ? "" : "\n") + line;
      sf_replay_report result{.moves = found.moves,
                              .mismatches = found.mismatches,
                              .unchecked = found.unchecked,
                              .corrections = found.corrections,
                              .unexplained = found.unexplained,
                              .cut_short = found.cut_short};
      join_text(result.notes, {notes});
      out.write(result);
    });
  });
}
