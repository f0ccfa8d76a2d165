// Carries engines across fork().
//
// A child has only the thread that forked. So beforehand each engine that no other thread is using
// drops its speculation, which is always safe, and ends its workers' threads. No lock is then held
// and no structure half changed, and either process starts new threads when it next has work for
// them. Any other engine goes on undisturbed in the parent, and is *lost* in the child: it refuses
// every use, and is never destroyed.
#pragma once

#include <memory>

namespace orrery::api {

class EngineBody;

/// For as long as the engine lives.
void carryAcrossForks(const std::shared_ptr<EngineBody>& body);

}  // namespace orrery::api
