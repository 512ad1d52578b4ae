import { worker } from './scope';

export function showPushedNotices(): void {
  worker.addEventListener('push', (event) => {
    const { id, title, text, path } = event.data.json();
    // With its id as the tag, a notice that is pushed twice shows once.
    event.waitUntil(
      worker.registration.showNotification(title, { body: text, tag: id, data: path, icon: '/icon-192.png' }),
    );
  });
  worker.addEventListener('notificationclick', (event) => {
    event.notification.close();
    event.waitUntil(worker.clients.openWindow(String(event.notification.data)));
  });
}
