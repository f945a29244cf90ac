#include "tools/bindings/c/features.hpp"

void surefoot::c::fail_for_lack_of(int feature) {
  const std::string component = feature == SF_FEATURE_ENET        ? "enet"
                                : feature == SF_FEATURE_ASSETS    ? "assets"
                                : feature == SF_FEATURE_IMPORT    ? "import"
                                : feature == SF_FEATURE_RECORDING ? "recording"
                                : feature == SF_FEATURE_DEDICATED ? "dedicated"
                                                                  : "testing";
  fail(SF_UNSUPPORTED, "this library was built without Surefoot's \"" + component + "\" component");
}

const char* sf_version() { return SUREFOOT_VERSION; }

int32_t sf_features() { return surefoot::c::features; }
