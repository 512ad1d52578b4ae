// graphql's checks for development take a tenth of a query's time.
process.env.NODE_ENV = 'production';
