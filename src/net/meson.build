lope_sources += files(
  'endpoint.c',
  'wire/answer_packet.c', 'wire/mailbox.c', 'wire/move_queue.c', 'wire/moves_packet.c', 'wire/packed_command.c',
  'wire/packet.c', 'wire/pose_packet.c',
  'server/answers.c', 'server/authority.c', 'server/feed.c', 'server/poses.c', 'server/rules.c', 'server/shots.c',
  'server/steps.c',
  'client/attachments.c', 'client/company.c', 'client/event_list.c', 'client/fading.c', 'client/feed_parts.c',
  'client/heeding.c', 'client/observer.c', 'client/pose_track.c', 'client/predictor.c', 'client/replay.c', 'client/tick_sync.c')
