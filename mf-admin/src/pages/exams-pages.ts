export { CondonationPage } from './condonation-page';
export { FilesPage } from './files-page';
export { PublicationPage } from './publication-page';
export { PublicationsPage } from './publications-page';
export { PublicationPrintPage } from './publication-print-page';
export { PublishPage } from './publish-page';
